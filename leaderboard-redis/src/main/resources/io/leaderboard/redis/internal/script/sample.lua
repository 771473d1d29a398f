-- Adds members to the sample of a table that is getting an exact top, or without any removes the sample and the edges.
-- KEYS: state; the index; the sample
-- ARGV: owner, table's name, the ids
-- Reply: nothing
-- Needs: STATE, call, inspect, isOurs, keyOf
--#include exact
local FIELD, FIRST_ID = 'o:' .. ARGV[2], 3
local owner, size, record = unpack(inspect('HMGET', STATE, 'owner', 't:' .. ARGV[2], FIELD))
if not isOurs(owner) or not size then
  return {}
elseif not ARGV[FIRST_ID] then
  call('HDEL', STATE, FIELD)
  call('UNLINK', KEYS[3])
  return {}
end
for i = FIRST_ID, #ARGV do
  local state = call('HGET', KEYS[2], ARGV[i])
  if state then
    call('ZADD', KEYS[3], '0', keyOf(state) .. ARGV[i])
  end
end
record = record or struct.pack('>I4I4HH', tonumber(size), 0, 0, 0)
call('HSET', STATE, FIELD, string.sub(record, 1, 4) .. struct.pack('>I4', call('ZCARD', KEYS[3])) .. string.sub(record, 9))
return {}
