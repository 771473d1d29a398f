-- Writes numbers from a copy or a backup into a shard that is in use: counts of attempts, event ids or marks.
-- KEYS: state; the list of tables; the hash or sorted set that has the part; `changed`, during a split
-- ARGV: owner, part's name, how its fields begin, the source of a mark or '', a position, then each key and its number
-- Reply: 1, or 0 if the shard is not open. With a source, counts are added, unless its mark has reached the position.
-- Needs: STATE, call, inspect, isOurs, noteChanged, serverMicros, whole
--#include tracking
local TARGET, PART, PREFIX, SOURCE, POSITION, FIRST_KEY = KEYS[3], ARGV[2], ARGV[3], ARGV[4], ARGV[5], 6
local owner, status, mark, eventsUntil = unpack(inspect('HMGET', STATE, 'owner', 'status', 'm:' .. SOURCE, 'eventsUntil'))
if not isOurs(owner) or status ~= 'open' then
  return { 0 }
elseif tonumber(mark or -1) >= tonumber(POSITION) then
  return { 1 }
end

local keys, now = {}, math.floor(serverMicros() / 1000)
inspect(PART == '#events' and 'ZCARD' or 'HLEN', TARGET)
inspect('SCARD', KEYS[2])
for i = FIRST_KEY, #ARGV, 2 do
  local field, number = PREFIX .. ARGV[i], tonumber(ARGV[i + 1])
  keys[#keys + 1] = ARGV[i]
  if PART == '#events' then
    call('ZADD', TARGET, 'GT', whole(now + number), field)
    eventsUntil = math.max(eventsUntil or 0, now + number)
  elseif PART == '#marks' then
    call('HSET', TARGET, field, whole(math.max(call('HGET', TARGET, field) or 0, number)))
  else
    call(SOURCE == '' and 'HSET' or 'HINCRBY', TARGET, field, ARGV[i + 1])
  end
end
noteChanged(PART, keys)
if PART == '#events' then
  call('HSET', STATE, 'eventsUntil', whole(eventsUntil))
elseif PART ~= '#marks' then
  call('HSET', STATE, 't:' .. PART, whole(call('HLEN', TARGET)))
  call('SADD', KEYS[2], PART)
end
if SOURCE ~= '' then
  call('HSET', STATE, 'm:' .. SOURCE, POSITION)
  noteChanged('#marks', { SOURCE })
end
return { 1 }
