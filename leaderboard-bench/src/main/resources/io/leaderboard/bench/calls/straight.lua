-- The hand-written peer: one write on the library's EXACT layout, with one column and the highest score first.
-- KEYS: state; each view's ranks and index; events
-- ARGV: owner, writer's field, sequence, id, score and tie time as in `ranks`, event's digest or '', the board's
--       milliseconds, each view's size field and floor field, each view's period
-- Reply: a letter for the outcome, then the member's earlier state in the first view
-- Needs: BEST and VIEWS, which are written into a line ahead of this file
local call, read, WORD, EVENT_MILLIS = redis.call, struct.unpack, 4294967296, 3600000
local writer, sequence, id, digest = ARGV[2], tonumber(ARGV[3]), ARGV[4], ARGV[6]
local state = call('HMGET', KEYS[1], 'owner', 'status', 'version', writer, 'b:' .. id, unpack(ARGV, 8, 7 + 2 * VIEWS))
if state[1] ~= ARGV[1] or state[2] ~= 'open' then return 'N' end
if state[4] and read('>d', state[4]) >= sequence then return string.sub(state[4], 17) end
if state[5] then return 'B' end
local high, low, timeHigh, timeLow = read('>I4I4I4I4', ARGV[5])
local olds, news = {}, {}
for v = 1, VIEWS do
  local size, floor, new = tonumber(state[4 + 2 * v]) or 0, state[5 + 2 * v], ARGV[5]
  if floor and tonumber(ARGV[7 + 2 * VIEWS + v]) < tonumber(floor) then return 'C' end
  if call('ZCARD', KEYS[2 * v]) ~= size or call('HLEN', KEYS[2 * v + 1]) ~= size then return redis.error_reply('damaged') end
  local old = call('HGET', KEYS[2 * v + 1], id)
  if old then
    local h, l, th, tl = read('>I4I4I4I4', old)
    local later = timeHigh > th or (timeHigh == th and timeLow >= tl)
    if BEST then
      new = (high < h or (high == h and (low < l or (low == l and not later)))) and new
    else
      h, l = h + high - 2147483647, l + low - (WORD - 1)
      if l < 0 then h, l = h - 1, l + WORD end
      if h < 0 or h >= WORD then return 'O' end
      new = struct.pack('>I4I4I4I4', h, l, later and timeHigh or th, later and timeLow or tl)
    end
  end
  olds[v], news[v] = old, new
end
local time = call('TIME')
local micros = time[1] * 1000000 + time[2]
local now, eventsUntil = math.floor(micros / 1000), false
if digest ~= '' then
  eventsUntil = string.format('%d', now + EVENT_MILLIS)
  call('ZREMRANGEBYSCORE', KEYS[#KEYS], '-inf', string.format('%d', now))
  if call('ZADD', KEYS[#KEYS], 'NX', eventsUntil, digest) == 0 then return 'D' end
end
for v = 1, VIEWS do
  if news[v] then
    call('ZADD', KEYS[2 * v], '0', news[v] .. id)
    if olds[v] then call('ZREM', KEYS[2 * v], olds[v] .. id) else call('HINCRBY', KEYS[1], ARGV[6 + 2 * v], '1') end
    call('HSET', KEYS[2 * v + 1], id, news[v])
  end
end
local reply = (news[1] and 'A' or 'U') .. (olds[1] or '')
local record, version = struct.pack('>ddc0', sequence, now, reply), string.format('%d', math.max(state[3] + 1, micros))
if not eventsUntil then
  call('HSET', KEYS[1], writer, record, 'version', version, 'written', ARGV[7])
else
  call('HSET', KEYS[1], writer, record, 'version', version, 'written', ARGV[7], 'eventsUntil', eventsUntil)
end
return reply
