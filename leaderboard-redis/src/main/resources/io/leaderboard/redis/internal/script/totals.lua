-- Fragment: totals, which move by as much as a member's score in the first table does. Only EXACT has them.
-- Needs: Board, addColumns, change, hasSameScore, sum
--#include exact-sum

-- Returns the total's next state, or nil on overflow. A state that is false counts as zero. The time is that of the key
-- at timed[at].
local function moveTotal(total, before, after, timed, at)
  local difference = addColumns(after or Board.ZERO, before or Board.ZERO, 1, -1)
  return difference and sum(total, difference .. string.sub(timed, at + Board.SCORE_BYTES, at + Board.KEY_BYTES - 1), 1)
end

-- Takes the member's score in the first table off the totals, and the member too if nothing is left. Returns false, and
-- changes nothing, if a total is closed or would overflow.
local function takeOffTotals(tables, m)
  local before, rests = not tables[1].closed and tables[1].after[m], {}
  for n = 2, before and #tables or 0 do
    local current = tables[n].total and tables[n].after[m]
    if current then
      rests[n] = moveTotal(current, before, false, current, 1)
      if tables[n].closed or not rests[n] then
        return false
      end
    end
  end
  for n, rest in pairs(rests) do
    change(tables[n], m, not hasSameScore(rest, 1, Board.ZERO) and rest)
  end
  return true
end
