-- Reads or changes the index of a board's shared snapshots. An entry's score is its expiry, and the key goes with the last.
-- KEYS: the index
-- ARGV: 'list', entry, lifetime in milliseconds | 'unlist', entry, the expiry that it must have | 'scan', cursor
-- Reply: for 'scan', the next cursor or '', a list of entries and expiries, and the server's milliseconds
-- Needs: call, inspect, scanKey, serverMicros, whole
--#include index-scan
local INDEX, MODE, ENTRY = KEYS[1], ARGV[1], ARGV[2]
local now = math.floor(serverMicros() / 1000)
if MODE == 'scan' then
  inspect('ZCARD', INDEX)
  local found, cursor = scanKey('ZSCAN', INDEX, ARGV[2], '256')
  return { cursor, found, now }
end
local expiry = tonumber(inspect('ZSCORE', INDEX, ENTRY) or 0)
if MODE == 'unlist' then
  if expiry == tonumber(ARGV[3]) then
    call('ZREM', INDEX, ENTRY)
  end
  return {}
end
expiry = math.max(expiry + 1, now + tonumber(ARGV[3]))
call('ZADD', INDEX, whole(expiry), ENTRY)
if call('PTTL', INDEX) < expiry - now then
  call('PEXPIRE', INDEX, whole(expiry - now))
end
-- Each call removes more expired entries than it adds, which bounds the index.
local expired = call('ZRANGEBYSCORE', INDEX, '-inf', whole(now - 1), 'LIMIT', '0', '16')
if expired[1] then
  call('ZREM', INDEX, unpack(expired))
end
return {}
