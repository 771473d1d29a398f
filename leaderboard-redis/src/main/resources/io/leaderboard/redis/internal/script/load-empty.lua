-- Empties a table of a new shard before it is copied as a whole, unless that has been done for this change.
-- KEYS: those of `loading`; every key that the table can have
-- ARGV: those of `loading`, the round of the change, the table's edition or -1 if it no longer exists
-- Needs: LOADED, PART, STATE, TABLE_LIST, call
--#include loading
local CHANGED_IN, EDITION = ARGV[6], tonumber(ARGV[7])
if tonumber(call('ZSCORE', LOADED, PART) or -1) < tonumber(CHANGED_IN) then
  call('ZADD', LOADED, CHANGED_IN, PART)
  call('HDEL', STATE, 't:' .. PART, 'e:' .. PART, 'o:' .. PART, 'd:' .. PART)
  call(EDITION < 0 and 'SREM' or 'SADD', TABLE_LIST, PART)
  call('UNLINK', unpack(KEYS, 4))
  if EDITION >= 0 then
    call('HSET', STATE, 't:' .. PART, '0')
  end
  if EDITION > 0 then
    call('HSET', STATE, 'e:' .. PART, ARGV[7])
  end
end
return { 1 }
