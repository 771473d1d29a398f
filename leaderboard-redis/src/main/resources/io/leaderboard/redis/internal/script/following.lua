-- Fragment: starts a shard's feed or keeps it going, as `f`. Notes are kept from one renewal of the lease until the next but one.
-- Needs: FEED_NOTE, STATE, call, loadFeed, noteField, serverMicros, version
--#include feed-upkeep
local LEASE_MICROS, RENEWED_EVERY_MICROS = 60000000, 10000000
local micros, present = serverMicros(), tonumber(version)
-- The numbers of a new feed begin above all of an earlier one.
local f = loadFeed() or { endsAt = 0, bytes = 0, noted = present, next = micros, oldest = micros, wanted = micros, renewedAt = micros }
if f.noted ~= present then
  f.noted, f.next, f.wanted = present, f.next + 1, f.next + 1
end
if f.endsAt - micros < LEASE_MICROS - RENEWED_EVERY_MICROS then
  f.endsAt, f.wanted, f.renewedAt = micros + LEASE_MICROS, math.max(f.wanted, f.renewedAt), f.next
end

-- After a rollback the same numbers are used again, but never for the same versions.
local function hasGap(read, seenEnd, seenVersion)
  if read < math.max(f.oldest, f.wanted) or seenEnd > f.next then
    return true
  end
  local note = seenEnd < f.next and call('HGET', STATE, noteField(seenEnd))
  return seenVersion ~= (note and struct.unpack(FEED_NOTE, note) or present)
end
