-- Removes one table.
-- KEYS: state; the list of tables; every key that the table can have; `changed`, during a copy
-- ARGV: owner, table's name
-- Reply: nothing
-- Needs: LAST_KEY, STATE, advance, call, inspect, isOurs, noteChanged
--#include tracking
--#include feed
local TABLE_LIST, NAME = KEYS[2], ARGV[2]
local owner, version = unpack(inspect('HMGET', STATE, 'owner', 'version'))
if isOurs(owner) and inspect('SISMEMBER', TABLE_LIST, NAME) == 1 then
  call('HDEL', STATE, 't:' .. NAME, 'e:' .. NAME, 'o:' .. NAME, 'd:' .. NAME)
  advance(version, NAME, {})
  call('SREM', TABLE_LIST, NAME)
  call('UNLINK', unpack(KEYS, 3, LAST_KEY))
  noteChanged(NAME, { '' })
end
return {}
