-- Fragment: the scores of `merge-row`.
-- Needs: Has, Kind, change, differs, isBetter, moveTotal, place, placeZeros, planStep, putStep, sum
--#include exact-sum --#if EXACT
--#include totals --#if TOTALS

-- Returns false on overflow. Otherwise it returns true, whether the member has moved, and whether the two scores were added.
local function mergeState(tables, m, values, at, kind)
  local t, merges = tables[1], kind == Kind.MERGE or kind == Kind.MERGE_ZERO
  local adds = merges and (t.total or not (Has.BEST or Has.LATEST))
  local current, offered = t.after[m], (kind == Kind.PUT_ZEROS and placeZeros or place)(values, at)
  local own, state = merges and current, offered
  if adds and (own or kind == Kind.MERGE) then
    state = sum(own, values, at)
  elseif own and (Has.LATEST or not isBetter(values, at, own)) then
    state = own
  end
  if not state
      or (t.steps and not planStep(t, m, values, at, merges, kind == Kind.PUT_ZEROS)) --#if WINDOW
  then
    return false
  end

--#if WINDOW
  if t.steps then
    putStep(t, m, current and not merges)
  end
--#end
  change(t, m, state)
--#if TOTALS
  -- Both scores are in the totals, but only one of them counts.
  for n = 2, own and not adds and #tables or 0 do
    local total = tables[n].after[m]
    change(tables[n], m, total and (moveTotal(total, state == own and offered or own, false, total, 1) or total))
  end
--#end
  return true, differs(current, state), adds
end
