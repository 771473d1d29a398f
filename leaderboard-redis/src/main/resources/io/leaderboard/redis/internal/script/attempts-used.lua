-- KEYS: state; the counts
-- ARGV: owner, table's name, member's id
-- Reply: nothing if the shard does not exist for this owner; else how many attempts the member has used
-- Needs: STATE, call, damaged, inspect, isOurs
local owner, everOpened, recorded = unpack(inspect('HMGET', STATE, 'owner', 'version', 't:' .. ARGV[2]))
if not isOurs(owner) or not everOpened then
  return {}
elseif inspect('HLEN', KEYS[2]) ~= tonumber(recorded or 0) then
  damaged(KEYS[2], 'is missing or does not match ' .. STATE)
end
return { tonumber(call('HGET', KEYS[2], ARGV[3]) or 0) }
