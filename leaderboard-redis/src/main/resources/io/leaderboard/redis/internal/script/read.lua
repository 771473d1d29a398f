-- Answers queries from one state of a table.
-- ARGV: those of `reading`, then the queries
-- Reply: that of `reading`; for each query its anchor; if it takes any, its entries in one string with the byte 255 between
--        the parts; if it has entries, a list of their metadata on a board with that unless it is for a landmark, and if it
--        counts ties, how many are better and how many no worse
-- Needs: Anchor, countAhead, countTies, findMember, findSampled, findScore, idsOf, range, readMetadata, reply, t
--#include reading
--#include exact-read --#if EXACT
--#include packed-read --#if PACKED
for i = 4, #ARGV do
  local kind, index, before, after, ties, bytes = struct.unpack('>BdHHBHc0', ARGV[i])
  local anchor, entries = index < t.size and index or t.size, false
  if kind == Anchor.MEMBER then
    anchor, entries = findMember(t, bytes) --#if MEMBER
  elseif kind == Anchor.FROM or kind == Anchor.BEHIND then
    anchor = countAhead(t, bytes, kind == Anchor.BEHIND) --#if POSITION
  elseif kind == Anchor.SCORE then
    anchor = findScore(t, index) --#if DENSE
  elseif kind == Anchor.LANDMARK and index >= t.ahead and t.ahead < t.size then
    anchor, entries = findSampled(t, index) --#if TOP
  end
  reply[#reply + 1] = anchor or -1
  if anchor and before + after > 0 then
--#if RANGE
    local start, last = anchor > before and anchor - before or 0, anchor + after - 1
    if not entries or start < anchor or last ~= anchor then
      entries = start <= last and start < t.ahead and range(t, start, last < t.ahead and last or t.ahead - 1)
    end
--#end
    reply[#reply + 1] = entries and (entries[2] and table.concat(entries, '\255') or entries[1]) or ''
--#if METADATA
    if entries and kind ~= Anchor.LANDMARK and kind ~= Anchor.SCORE then
      local ids = idsOf(entries)
      reply[#reply + 1] = readMetadata(t, ids, #ids)
    end
--#end
--#if TIES
    if entries and ties == 1 then
      reply[#reply + 1], reply[#reply + 2] = countTies(t, entries)
    end
--#end
  end
end
return reply
