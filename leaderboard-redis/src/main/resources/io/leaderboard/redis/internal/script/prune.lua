-- Removes some expired event ids. Writes with event ids do that too, so this is for a shard that no longer gets any.
-- KEYS: state; events
-- ARGV: owner
-- Reply: 1 if more remain
-- Needs: STATE, allowOnFullServer, call, inspect, isOurs, pruneEvents, serverMicros
--#include events
local owner, eventsUntil = unpack(inspect('HMGET', STATE, 'owner', 'eventsUntil'))
if not isOurs(owner) or not eventsUntil then
  return { 0 }
end
local now = math.floor(serverMicros() / 1000)
inspect('ZCARD', KEYS[2])
allowOnFullServer()
if pruneEvents(KEYS[2], now, 2000) then
  return { 1 }
elseif tonumber(eventsUntil) <= now then
  call('HDEL', STATE, 'eventsUntil')
end
return { 0 }
