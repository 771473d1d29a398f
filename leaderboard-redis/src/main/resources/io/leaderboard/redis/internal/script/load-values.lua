-- Writes keys of a part that is no ranking into a new shard.
-- KEYS: those of `loading`; the hash or sorted set that has the part
-- ARGV: those of `loading`, how the part's fields begin, then each key and its value or ''
-- Needs: PART, STATE, TABLE_LIST, call, listed, whole
--#include loading
local TARGET, PREFIX, SORTED = KEYS[4], ARGV[6], PART == '#events' or PART == '#logged_members'
for i = 7, #ARGV, 2 do
  local key, value = PREFIX .. ARGV[i], ARGV[i + 1]
  if value == '' then
    call(SORTED and 'ZREM' or 'HDEL', TARGET, key)
  elseif SORTED then
    call('ZADD', TARGET, value, key)
  else
    call('HSET', TARGET, key, value)
  end
end
if PART == '#bans' then
  call('HSET', STATE, 'bans', '1')
elseif PART == '#logged_members' then
  call('HSET', STATE, 'logged', whole(call('ZCARD', TARGET)))
elseif string.sub(PART, 1, 1) ~= '#' and (listed or call('HLEN', TARGET) > 0) then
  call('HSET', STATE, 't:' .. PART, whole(call('HLEN', TARGET)))
  call('SADD', TABLE_LIST, PART)
end
return { 1 }
