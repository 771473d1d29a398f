-- Answers queries, or looks members up, from one state of a table.
-- KEYS: state; the table's keys
-- ARGV: owner, zero score, table's name, its options ('dense', 'metadata'), a window's oldest step or '', then 'queries' and an argument
--       for each, or 'members', their number, and their ids in one string, each after its length in two bytes
-- Reply: nothing if the shard does not exist for this owner; else edition, size, how many members a window has yet to
--        move on, the shard's version, with an exact top its edge or '' and how many members are ahead of that, and then
--        for members, their states in one string and a list of the indexes of those who have none;
--        for each query its anchor, then if it takes any its entries in one string, then if it has entries and counts
--        ties how many are better and how many no worse.
--        On a board with metadata, a list of it follows the members' list, and the entries of a query that is not for
--        a landmark.
--        The byte 255 stands between the parts of a string.
-- Needs: STATE, countAhead, countTies, findMember, findSampled, findScore, idsOf, inspect, isOurs, lookUp, openTable
-- Needs: range, readMetadata
local NAME, OPTIONS, OLDEST, MODE, FIRST = ARGV[3], ARGV[4], ARGV[5], ARGV[6], 7
local INDEX, BEHIND, MEMBER, LANDMARK, SCORE = 0, 2, 3, 4, 5

local owner, version, recorded, edition =
  unpack(inspect('HMGET', STATE, 'owner', 'version', 't:' .. NAME, 'e:' .. NAME))
if owner and not isOurs(owner) then
  return {}
end
local t = openTable(2, 't:' .. NAME, recorded, string.find(OPTIONS, 'dense'), OLDEST ~= '' and tonumber(OLDEST),
  string.find(OPTIONS, 'metadata'))
-- A late writer can briefly create the shard of a deleted board again, but it never opens that shard.
if not (owner and version) then
  return {}
end
local reply = { tonumber(edition or 0), t.size, t.behind, tonumber(version) or 0, t.readEdge, t.readEdge and t.ahead }
local n = t.readEdge and 6 or 4
if MODE == 'members' then
  local count, absent, found = tonumber(ARGV[FIRST]), {}, 0
  local ids = { struct.unpack('>' .. string.rep('Hc0', count), ARGV[FIRST + 1]) }
  local states = lookUp(t, ids, count)
  for i = 1, count do
    local state = states[i]
    if state then
      found = found + 1
      states[found] = state
    else
      absent[i - found] = i - 1
    end
  end
  reply[n + 1], reply[n + 2] = table.concat(states, '\255', 1, found), absent
  reply[n + 3] = t.metadata and readMetadata(t, ids, count) or nil
  return reply
end

local read, sub = struct.unpack, string.sub
for i = FIRST, #ARGV do
  local query = ARGV[i]
  local kind, index, before, after, ties, rest = read('>BdHHB', query)
  local anchor, own
  if kind == LANDMARK and index >= t.ahead and t.ahead < t.size then
    anchor, own = findSampled(t, index)
  elseif kind == INDEX or kind == LANDMARK then
    anchor = math.min(index, t.size)
  elseif kind == SCORE then
    anchor = findScore(t, index)
  elseif kind == MEMBER then
    anchor, own = findMember(t, sub(query, rest))
  else
    anchor = countAhead(t, sub(query, rest), kind == BEHIND)
  end
  n = n + 1
  reply[n] = anchor or -1
  if anchor and before + after > 0 then
    local start, last = anchor > before and anchor - before or 0, anchor + after - 1
    local entries = own and start == anchor and last == anchor and own
      or start <= last and start < t.ahead and range(t, start, last < t.ahead and last or t.ahead - 1)
    n = n + 1
    reply[n] = entries and table.concat(entries, '\255') or ''
    if entries and t.metadata and kind < LANDMARK then
      local ids = idsOf(entries)
      n = n + 1
      reply[n] = readMetadata(t, ids, #ids)
    end
    if entries and ties == 1 then
      reply[n + 1], reply[n + 2] = countTies(t, entries)
      n = n + 2
    end
  end
end
return reply
