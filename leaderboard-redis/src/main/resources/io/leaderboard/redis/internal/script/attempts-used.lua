-- KEYS: state; the counts
-- ARGV: owner, table's name, member's id
-- Reply: nothing if the shard does not exist for this owner; else how many attempts the member has used
-- Needs: STATE, call, checkSize, inspect, isOurs
local owner, everOpened, recorded = unpack(inspect('HMGET', STATE, 'owner', 'version', 't:' .. ARGV[2]))
if not isOurs(owner) or not everOpened then
  return {}
end
checkSize('HLEN', KEYS[2], tonumber(recorded or 0), STATE)
return { tonumber(call('HGET', KEYS[2], ARGV[3]) or 0) }
