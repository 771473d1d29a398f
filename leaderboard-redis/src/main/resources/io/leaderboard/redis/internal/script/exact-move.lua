-- Fragment: moves members of an EXACT table that keeps all of them in order.
-- Needs: call

-- Moves a few members at a time, because a member's old position is usually near its new one and so still in the
-- processor's cache. It adds before it removes, because an emptied key cannot be written again while its slot migrates.
local function move(t, added, removed)
  local STRIDE, min, adds, removals = 16, math.min, #added / 2, #removed
  for first = 1, math.max(adds, removals), STRIDE do
    local last = first + STRIDE - 1
    if first <= adds then
      call('ZADD', t.ranks, unpack(added, 2 * first - 1, 2 * min(last, adds)))
    end
    if first <= removals then
      call('ZREM', t.ranks, unpack(removed, first, min(last, removals)))
    end
  end
end
