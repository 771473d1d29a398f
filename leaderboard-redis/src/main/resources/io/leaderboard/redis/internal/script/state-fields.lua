-- Reads fields of a shard's state.
-- KEYS: state
-- ARGV: owner, the fields
-- Reply: nothing if the shard does not exist for this owner; else each field's value
-- Needs: STATE, call, inspect, isOurs
local owner, everOpened = unpack(inspect('HMGET', STATE, 'owner', 'version'))
if not isOurs(owner) or not everOpened then
  return {}
end
return call('HMGET', STATE, unpack(ARGV, 2))
