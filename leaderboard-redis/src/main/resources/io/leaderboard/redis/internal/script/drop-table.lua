-- Removes one table.
-- KEYS: state; the list of tables; every key that the table can have
-- ARGV: owner, table's name
-- Reply: nothing
-- Needs: OWNER, STATE, call, inspect, nextVersion, serverMicros
local TABLE_LIST, NAME = KEYS[2], ARGV[2]
local owner, version = unpack(inspect('HMGET', STATE, 'owner', 'version'))
if owner == OWNER and inspect('SISMEMBER', TABLE_LIST, NAME) == 1 then
  call('HDEL', STATE, 't:' .. NAME, 'e:' .. NAME, 'o:' .. NAME, 'd:' .. NAME)
  call('HSET', STATE, 'version', nextVersion(version, serverMicros()))
  call('SREM', TABLE_LIST, NAME)
  call('UNLINK', unpack(KEYS, 3))
end
return {}
