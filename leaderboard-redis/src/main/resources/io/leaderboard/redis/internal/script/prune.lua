-- Removes some of a feed that nobody follows, or else some expired event ids. Writes with event ids remove those too, so that
-- is for a shard that no longer gets any.
-- KEYS: state; events
-- ARGV: owner
-- Reply: 1 if more remain
-- Needs: STATE, allowOnFullServer, call, inspect, isOurs, loadFeed, pruneEvents, serverMicros, storeFeed
--#include events
--#include feed-upkeep
local owner, eventsUntil = unpack(inspect('HMGET', STATE, 'owner', 'eventsUntil'))
local f = isOurs(owner) and loadFeed()
if f and f.endsAt < serverMicros() then
  f.wanted = f.next
  if not storeFeed(f) then
    call('HDEL', STATE, 'feed', 'feedKept')
  end
  return { 1 }
elseif not isOurs(owner) or not eventsUntil then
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
