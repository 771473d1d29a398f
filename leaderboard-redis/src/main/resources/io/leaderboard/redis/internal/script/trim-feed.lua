-- Removes some of the notes before a number from a shard's feed.
-- KEYS: state
-- ARGV: owner, the number
-- Reply: 1 if more remain, and the number of the next note or 0 if there is no feed
-- Needs: STATE, inspect, isOurs, loadFeed, storeFeed
--#include feed-upkeep
local f, BEFORE = isOurs(inspect('HGET', STATE, 'owner')) and loadFeed(), tonumber(ARGV[2])
if not f then
  return { 0, 0 }
end
f.wanted = math.max(f.wanted, math.min(BEFORE, f.next))
return { BEFORE > 0 and storeFeed(f) and 1 or 0, f.next }
