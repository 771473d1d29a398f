-- Answers queries, or looks members up, from one state of a table.
-- KEYS: state; the table's keys
-- ARGV: owner, zero score, table's name, 'dense' or '', a window's oldest step or '', 'queries' or 'members', then
--       one argument for each
-- Reply: nothing if the shard does not exist for this owner; else edition, size and how many members a window has
--        yet to move on, then the members' states as one list,
--        or for each query: anchor, start, better, not worse, and a list of entries
local NAME, DENSE, OLDEST, MODE, FIRST = ARGV[3], ARGV[4], ARGV[5], ARGV[6], 7
local INDEX, BEHIND, MEMBER = 0, 2, 3

local owner, recorded, edition = unpack(inspect('HMGET', STATE, 'owner', 't:' .. NAME, 'e:' .. NAME))
if owner and owner ~= OWNER then
  return {}
end
local t = openTable(2, DENSE ~= '', recorded, OLDEST ~= '' and tonumber(OLDEST))
if not owner then
  return {}
end
local reply = { tonumber(edition or 0), t.size, t.behind }
if MODE == 'members' then
  reply[4] = lookUp(t, FIRST)
  return reply
end

local NONE = {}
for i = FIRST, #ARGV do
  local kind, index, before, after, ties, rest = struct.unpack('>BdHHB', ARGV[i])
  local anchor, own
  if kind == INDEX then
    anchor = math.min(index, t.size)
  elseif kind == MEMBER then
    anchor, own = findMember(t, string.sub(ARGV[i], rest))
  else
    anchor = countAhead(t, string.sub(ARGV[i], rest), kind == BEHIND)
  end
  local start, entries, better, notWorse = 0, NONE, 0, 0
  if anchor then
    start = math.max(0, anchor - before)
    local last = math.min(t.size, anchor + after) - 1
    if start <= last then
      entries = own and start == anchor and last == anchor and own or range(t, start, last)
      if ties == 1 then
        better, notWorse = countTies(t, entries)
      end
    end
  end
  local n = #reply
  reply[n + 1], reply[n + 2], reply[n + 3], reply[n + 4], reply[n + 5] = anchor or -1, start, better, notWorse, entries
end
return reply
