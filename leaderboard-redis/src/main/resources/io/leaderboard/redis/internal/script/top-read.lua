-- Fragment: estimates past the edge of an exact top, from its sample.
-- Needs: Board, call, whole
local function estimateAhead(t, bound)
  return t.ahead + Board.MEMBERS_PER_SAMPLED * call('ZLEXCOUNT', t.sample, '[' .. t.readEdge, bound)
end

-- Returns the first sampled member whose estimated index is at least this one, in the form of `findMember`.
local function findSampled(t, index)
  local skipped = math.ceil((index - t.ahead) / Board.MEMBERS_PER_SAMPLED)
  local at = whole(call('ZLEXCOUNT', t.sample, '-', '(' .. t.readEdge) + skipped)
  local found = call('ZRANGE', t.sample, at, at)
  if found[1] then
    return t.ahead + Board.MEMBERS_PER_SAMPLED * skipped, found
  end
  return math.min(index, t.size)
end
