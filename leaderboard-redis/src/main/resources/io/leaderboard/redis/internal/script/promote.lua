-- Puts a staged table in the place of the live one.
-- KEYS: state; the list of tables; a key that never exists; the staged table's keys; the live table's keys;
--       `changed`, during a copy
-- ARGV: owner, staged table's name, live table's name, the new edition, 'top' or '', 'metadata' or '',
--       'confirmed' or ''
-- Reply: 1 if the staged table is empty, and waits for the caller to confirm that this is its build's shard; otherwise 0
--
-- While the slot migrates, a removed key cannot be created again. Redis refuses a script with a missing key during a
-- migration, so the key that never exists keeps this script from starting then.
-- Needs: LAST_KEY, STATE, advance, call, damaged, inspect, isOurs, noteChanged
--#include tracking
--#include feed
local TABLE_LIST, STAGED, LIVE, EDITION = KEYS[2], ARGV[2], ARGV[3], ARGV[4]
local PARTS = (LAST_KEY - 3) / 2
local owner, version, edition, size, order, texts =
  unpack(inspect('HMGET', STATE, 'owner', 'version', 'e:' .. LIVE, 't:' .. STAGED, 'o:' .. STAGED, 'd:' .. STAGED))
if not isOurs(owner) or tonumber(edition or 0) >= tonumber(EDITION) then
  return { 0 }
end
inspect('SCARD', TABLE_LIST)
local filled = size and size ~= '0'
if not filled and not (size and ARGV[7] ~= '') then
  call('HSET', STATE, 't:' .. STAGED, '0')
  call('SADD', TABLE_LIST, STAGED)
  return { 1 }
end
-- The two sorted sets of an exact top, and the metadata, can be empty while the table is not.
local empty = {}
if ARGV[5] ~= '' then
  local ordered, sampled = struct.unpack('>I4I4', order or '\0\0\0\1\0\0\0\0')
  empty[1], empty[3] = ordered == 0, sampled == 0
end
if ARGV[6] ~= '' then
  empty[PARTS] = tonumber(texts or 0) == 0
end
for part = 1, filled and PARTS or 0 do
  if not empty[part] and call('EXISTS', KEYS[3 + part]) == 0 then
    damaged(KEYS[3 + part], 'is missing')
  end
end

call('HDEL', STATE, 't:' .. STAGED, 'o:' .. STAGED, 'o:' .. LIVE, 'd:' .. STAGED, 'd:' .. LIVE)
if texts then
  call('HSET', STATE, 'd:' .. LIVE, texts)
end
if order then
  call('HSET', STATE, 'o:' .. LIVE, order)
end
call('HSET', STATE, 't:' .. LIVE, size, 'e:' .. LIVE, EDITION)
advance(version, LIVE, {})
call('SADD', TABLE_LIST, LIVE)
call('SREM', TABLE_LIST, STAGED)
call('UNLINK', unpack(KEYS, 4 + PARTS, LAST_KEY))
noteChanged(STAGED, { '' })
noteChanged(LIVE, { '' })
for part = 1, filled and PARTS or 0 do
  if not empty[part] then
    call('RENAME', KEYS[3 + part], KEYS[3 + PARTS + part])
  end
end
return { 0 }
