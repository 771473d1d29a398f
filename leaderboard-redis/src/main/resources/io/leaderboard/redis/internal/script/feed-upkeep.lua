-- Fragment: loads, trims and stores a feed. The field 'feedKept' holds the number of its oldest note, the first number that
-- is still wanted, and the number that was next when the lease was last renewed.
-- Needs: BYTES_BESIDE_NOTE, FEED_HEAD, MAX_FEED_BYTES, STATE, allowOnFullServer, call, noteField
--#include feed
local FEED_KEPT = '>ddd'

local function loadFeed()
  local head, kept = unpack(call('HMGET', STATE, 'feed', 'feedKept'))
  if not (head and kept) then
    return false
  end
  local f = { head = head, kept = kept }
  f.endsAt, f.bytes, f.noted, f.next = struct.unpack(FEED_HEAD, head)
  f.oldest, f.wanted, f.renewedAt = struct.unpack(FEED_KEPT, kept)
  return f
end

-- Removes some notes that are not wanted, or that leave too little room. Returns whether more that are not wanted remain.
local function storeFeed(f)
  local AT_ONCE, old = 1024, {}
  while #old < AT_ONCE and f.oldest < f.next and (f.oldest < f.wanted or f.bytes > MAX_FEED_BYTES * 3 / 4) do
    local field = noteField(f.oldest)
    local length = call('HSTRLEN', STATE, field)
    old[#old + 1], f.oldest, f.bytes = field, f.oldest + 1, f.bytes - (length > 0 and length + BYTES_BESIDE_NOTE or 0)
  end
  local head = struct.pack(FEED_HEAD, f.endsAt, f.bytes, f.noted, f.next)
  local kept = struct.pack(FEED_KEPT, f.oldest, f.wanted, f.renewedAt)
  if head ~= f.head or kept ~= f.kept then
    allowOnFullServer()
    call('HSET', STATE, 'feed', head, 'feedKept', kept)
  end
  if old[1] then
    call('HDEL', STATE, unpack(old))
  end
  return f.oldest < f.wanted
end
