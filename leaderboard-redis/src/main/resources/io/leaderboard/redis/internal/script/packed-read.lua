-- Fragment: how PACKED is read. A position is the composite as a double, then the id.
-- Needs: SPAN, call, levelOf, whole

-- Lua's < on strings follows the locale; sorted sets compare bytes.
local function isGreater(a, b)
  for at = 1, math.min(#a, #b) do
    local difference = string.byte(a, at) - string.byte(b, at)
    if difference ~= 0 then
      return difference > 0
    end
  end
  return #a > #b
end

local function countAhead(t, position, orEqual)
  local number = struct.unpack('>d', position)
  local composite = math.abs(number) < 9e18 and whole(number) or string.format('%.17g', number)
  local high = call('ZCOUNT', t.ranks, composite, '+inf')
  local low = high - call('ZCOUNT', t.ranks, composite, composite)
  local id = low < high and string.sub(position, 9)
  -- Members with equal composites are in descending order of id, so a binary search finds the place among them.
  while low < high do
    local middle = math.floor((low + high) / 2)
    local other = call('ZREVRANGE', t.ranks, whole(middle), whole(middle))[1]
    if isGreater(other, id) or (orEqual and other == id) then
      low = middle + 1
    else
      high = middle
    end
  end
  return low
end

-- Returns the member's index and its entry in the form of `range`, or false.
local function findMember(t, id)
  local composite = call('ZSCORE', t.ranks, id)
  return composite and call('ZREVRANK', t.ranks, id), { id, composite }
end

-- Returns the index of the first entry that has this many distinct scores ahead of it.
local function findScore(t, better)
  local level = call('ZREVRANGE', t.scores, whole(better), whole(better))[1]
  return level and call('ZCOUNT', t.ranks, (level + 1) * SPAN, '+inf') or t.size
end

local function range(t, first, last)
  return call('ZREVRANGE', t.ranks, whole(first), whole(last), 'WITHSCORES')
end

-- Returns how many members (on a dense board, scores) beat the first entry, and how many members beat or tie it.
local function countTies(t, entries)
  local level = levelOf(tonumber(entries[2]))
  local better = call('ZCOUNT', t.scores or t.ranks, t.scores and level + 1 or (level + 1) * SPAN, '+inf')
  return better, call('ZCOUNT', t.ranks, level * SPAN, '+inf')
end

local function idsOf(entries)
  local ids = {}
  for i = 1, #entries / 2 do
    ids[i] = entries[2 * i - 1]
  end
  return ids
end
