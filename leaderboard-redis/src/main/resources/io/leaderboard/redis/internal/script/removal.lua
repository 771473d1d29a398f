-- Fragment: takes members out of a batch's open tables, for good or while they are suspended.
-- Needs: Kind, attempts, forgetInEdges, ids, reinstate, storeSuspended, suspend, suspendedRows, swapSuspended, tables, takeOffTotals
-- Needs: writeRow
--#include suspended
--#include totals --#if TOTALS
local erased = {}

local function removeFromTables(m, keepsTotals)
  local ranked = false
  for _, t in ipairs(tables) do
    if t.after[m] and not (t.closed or (keepsTotals and t.total)) then
      ranked = true
      writeRow(t, m, '')
    end
  end
  return ranked
end

-- Returns whether the write counts as applied.
local function withdraw(kind, m, isBanned)
  if kind == Kind.SUSPEND or kind == Kind.REINSTATE then
    (kind == Kind.SUSPEND and suspend or reinstate)(m, isBanned)
    return true
  elseif kind == Kind.UNBAN or (kind == Kind.EVICT and not isBanned) then
    return false
  elseif kind == Kind.EVICT then
    for _, t in ipairs(tables) do
      swapSuspended(t, m)
    end
  elseif kind == Kind.ERASE then
    erased[ids[m]], suspendedRows[m] = true, ''
    attempts.after[m] = 0 --#if ATTEMPTS
--#if TOTALS
  elseif kind == Kind.REMOVE then
    return takeOffTotals(tables, m) and removeFromTables(m, true)
--#end
  end
  return removeFromTables(m, false)
end

local function storeRemovals()
  storeSuspended()
--#if TOP
  for _, t in ipairs(tables) do
    if t.record and next(erased) then
      forgetInEdges(t, erased)
    end
  end
--#end
end
