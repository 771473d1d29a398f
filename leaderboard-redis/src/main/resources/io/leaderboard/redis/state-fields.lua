-- Reads fields of a shard's state.
-- KEYS: state
-- ARGV: owner, the fields
-- Reply: nothing if the shard does not exist for this owner; else each field's value
if inspect('HGET', STATE, 'owner') ~= OWNER then
  return {}
end
return call('HMGET', STATE, unpack(ARGV, 2))
