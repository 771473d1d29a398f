-- Fragment: the event ids of a batch.
-- KEYS: events
-- ARGV: each write's digest or ''
-- Needs: RETENTION, STATE, WRITES, argAt, call, damaged, eventsUntil, inspect, keyAt, noteChanged, now, pruneEvents, whole
local EVENTS, DIGESTS, EXPIRY = KEYS[keyAt], argAt - 1, whole(now + RETENTION)
argAt = argAt + WRITES
local storedIds = inspect('ZCARD', EVENTS)
if storedIds == 0 and eventsUntil > now then
  damaged(EVENTS, 'is missing, so event ids cannot be checked until they would have expired')
end
local expiries, counted, entries, used = call('ZMSCORE', EVENTS, unpack(ARGV, DIGESTS + 1, argAt - 1)), {}, { '', '' }, 0

local function isCounted(i) --#inline
  return counted[ARGV[DIGESTS + i]] or (expiries[i] and tonumber(expiries[i]) > now)
end

local function countEvent(i) --#inline
  local digest = ARGV[DIGESTS + i]
  if digest ~= '' then
    counted[digest], entries[used + 1], entries[used + 2], used = true, EXPIRY, digest, used + 2
  end
end

--#include events
local function storeEvents() --#inline
  if used > 0 then
    -- A revocation counts an id again, and its handle may keep ids less long than the writer's.
    call('ZADD', EVENTS, 'GT', unpack(entries))
    if now + RETENTION > eventsUntil then
      call('HSET', STATE, 'eventsUntil', EXPIRY)
    end
    -- A large set is pruned only now and then, but by more than it has grown.
    local EVERY = 16
    if storedIds < EVERY or storedIds % EVERY + used / 2 >= EVERY then
      pruneEvents(EVENTS, now, 2 * (used + EVERY))
    end
  end
--#if TRACKED
  for digest in pairs(counted) do
    noteChanged('#events', { digest })
  end
--#end
end
