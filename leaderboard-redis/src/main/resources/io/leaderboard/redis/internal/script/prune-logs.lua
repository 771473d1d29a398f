-- Forgets some of the log entries that arrived before a time.
-- KEYS: state; those of `member-log`; `changed`, during a split
-- ARGV: owner, that time in milliseconds
-- Reply: 1 if more may remain
-- Needs: LOGGED, Log, STATE, allowOnFullServer, arrivalOf, call, inspect, isOurs, loadLog, serverMicros, storeLog
local owner, status = unpack(inspect('HMGET', STATE, 'owner', 'status'))
if not isOurs(owner) or status ~= 'open' then
  return { 0 }
end
local keyAt = 2
--#include member-log
local AT_ONCE, BEFORE, micros, dropped = 100, tonumber(ARGV[2]), serverMicros(), 0
local due = call('ZRANGEBYSCORE', LOGGED, '-inf', '(' .. ARGV[2], 'LIMIT', '0', AT_ONCE .. '')
for _, id in ipairs(due) do
  local log = loadLog(id)
  log.keptFrom = log.first
  while log.keptFrom < log.next and arrivalOf(log, log.keptFrom) < BEFORE do
    log.keptFrom, dropped = log.keptFrom + 1, dropped + 1
  end
  allowOnFullServer()
  storeLog(log, micros)
  if dropped >= Log.MAX_ENTRIES then
    return { 1 }
  end
end
return { #due == AT_ONCE and 1 or 0 }
