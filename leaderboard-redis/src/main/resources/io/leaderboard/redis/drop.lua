-- Removes keys of a shard that is sealed with a token, or whose state is gone.
-- KEYS: state; the keys to remove
-- ARGV: owner, token, then the state's fields that describe those keys; with none, the state goes too
-- Reply: nothing
local owner, status = stateOrNothing('owner', 'status')
if owner and (owner ~= OWNER or status ~= ARGV[2]) then
  return {}
end
if owner and ARGV[3] then
  call('HDEL', STATE, unpack(ARGV, 3))
end
call('UNLINK', unpack(KEYS, ARGV[3] and 2 or 1))
return {}
