-- Fragment: moves members of an exact top. Only those ahead of the write edge, and sampled ones, touch a sorted set.
-- Needs: KEY_BYTES, MOST_ORDERED, call, isAhead, sampled, storeOrder, trimOrder

-- Returns how much the set grew. It adds before it removes, because an emptied key cannot be written again while its
-- slot migrates.
local function moveIn(key, added, removed, belongs)
  local adds, removals, a, r = {}, {}, 0, 0
  for i = 2, #added, 2 do
    if belongs(added[i]) then
      adds[a + 1], adds[a + 2], a = '0', added[i], a + 2
    end
  end
  for i = 1, #removed do
    if belongs(removed[i]) then
      removals[r + 1], r = removed[i], r + 1
    end
  end
  local grown = a > 0 and call('ZADD', key, unpack(adds)) or 0
  return r > 0 and grown - call('ZREM', key, unpack(removals)) or grown
end

-- An edge is a position and so has a member's id. This moves an edge that has an erased one up to the next member.
local function forgetInEdges(t, erased)
  local function hasErased(edge)
    return erased[string.sub(edge, KEY_BYTES + 1)]
  end
  local function above(edge)
    return call('ZREVRANGEBYLEX', t.ranks, '(' .. edge, '-', 'LIMIT', '0', '1')[1] or string.sub(edge, 1, KEY_BYTES) .. '\0'
  end
  if hasErased(t.readEdge) then
    t.readEdge = above(t.readEdge)
  end
  if hasErased(t.writeEdge) then
    t.writeEdge = above(t.writeEdge)
    t.ordered = t.ordered - call('ZREM', t.ranks, t.writeEdge)
    t.readEdge = isAhead(t.writeEdge, t.readEdge) and t.writeEdge or t.readEdge
  end
  storeOrder(t)
end

-- `added` alternates '0' and a position, as ZADD takes them. The table's size must be the new one already.
local function move(t, added, removed)
  t.ordered = t.ordered + moveIn(t.ranks, added, removed, function(position)
    return isAhead(position, t.writeEdge)
  end)
  if next(sampled) then
    t.sampled = t.sampled + moveIn(t.sample, added, removed, function(position)
      return sampled[string.sub(position, KEY_BYTES + 1)]
    end)
  end
  trimOrder(t, MOST_ORDERED)
  storeOrder(t)
end
