-- Reads the members that a mirror has yet to hear of, and perhaps a step of a scan, from one state of a table.
-- ARGV: those of `reading`; the three numbers of the follower's place; the number of further members, and their ids as `states`
--       takes them; the cursor of a scan, if one is under way
-- Reply: that of `reading`; the first note that is still unread; the number of the next note; 1 for a gap; the scan's next cursor;
--        its ids and states in turn, with the byte 255 between them; a list of their metadata; the other members' ids; that of `states`
-- Needs: FEED_NOTE, Has, STATE, call, f, hasGap, noteField, readMetadata, reply, replyStates, scanKey, storeFeed, t
--#include reading
--#include index-scan
--#include states
--#include following
local AT_ONCE, count, parts = 1500, tonumber(ARGV[7]), { ARGV[8] }
local read = tonumber(ARGV[4])
local gap = hasGap(read, tonumber(ARGV[5]), tonumber(ARGV[6]))
while not gap and read < f.next and count < AT_ONCE and #parts <= AT_ONCE do
  local note = call('HGET', STATE, noteField(read))
  gap = not note
  if note then
    local _, members, name, at = struct.unpack(FEED_NOTE, note)
    parts[#parts + 1], count, read, gap = string.sub(note, at), count + members, read + 1, name == ARGV[2]
  end
end

local found, cursor, texts = {}, gap and '' or ARGV[9], {}
if cursor then
  found, cursor = scanKey(Has.EXACT and 'HSCAN' or 'ZSCAN', t.index or t.ranks, cursor)
end
--#if METADATA
for i = 1, #found / 2 do
  texts[i] = found[2 * i - 1]
end
texts = readMetadata(t, texts, #texts)
--#end
local joined = table.concat(parts)
for _, value in ipairs({ gap and f.next or read, f.next, gap and 1 or 0, cursor or '', table.concat(found, '\255'), texts, joined }) do
  reply[#reply + 1] = value
end
replyStates(count, joined)
storeFeed(f)
return reply
