-- Stops writes to a shard, unless it was written at or after a time.
-- KEYS: state
-- ARGV: owner, token, that time in the board's milliseconds
-- Reply: 0 if it was
-- Needs: STATE, allowOnFullServer, call, isOurs, stateOrNothing
local owner, written = stateOrNothing('owner', 'written')
if not isOurs(owner) then
  return { 1 }
elseif written and tonumber(written) >= tonumber(ARGV[3]) then
  return { 0 }
end
allowOnFullServer()
call('HSET', STATE, 'status', ARGV[2])
return { 1 }
