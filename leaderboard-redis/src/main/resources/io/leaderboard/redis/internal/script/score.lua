-- Fragment: applies one write to all of a batch's tables, or on overflow to none.
-- ARGV: on a board with metadata, each write's metadata or ''
-- Needs: Board, Code, Kind, VALUES, WRITES, argAt, codes, combine, differs, kindOf, moveTotal, noteMetadata, planStep, putStep, tables
--#include exact-sum --#if EXACT
--#include totals --#if TOTALS
--#include aggregation
--#if METADATA
local TEXTS = argAt - 1
argAt = argAt + WRITES
--#end

local function score(i, m) --#inline
  local first, at, kind, fits = tables[1], (i - 1) * Board.VALUE_BYTES + 1, Kind.SUBMIT, true
  kind = kindOf(i) --#if CORRECTION
  for n = 1, #tables do
    local t = tables[n]
--#if TOTALS
    if not t.total then
      t.next = combine(t.after[m], VALUES, at, kind)
    elseif differs(first.after[m], first.next) then
      t.next = moveTotal(t.after[m], first.after[m], first.next, VALUES, at)
    else
      t.next = t.after[m]
    end
--#else
    t.next = combine(t.after[m], VALUES, at, kind)
--#end
    if t.next == nil
        or (t.steps and not planStep(t, m, VALUES, at, kind == Kind.SUBMIT)) --#if WINDOW
    then
      fits = false
      break
    end
  end

  local moved = fits and differs(first.after[m], first.next)
  local applied = moved
  for n = 1, fits and #tables or 0 do
    local t = tables[n]
--#if WINDOW
    if t.steps and (kind == Kind.SUBMIT or kind == Kind.PUT or t.next ~= t.after[m]) then
      putStep(t, m, kind ~= Kind.SUBMIT)
    end
--#end
--#if METADATA
    -- A total takes metadata only from a write that has changed the first table.
    if t.next and (applied or not t.total)
        and noteMetadata(t, m, kind, ARGV[TEXTS + i], (t.total and moved) or differs(t.after[m], t.next)) then
      applied = applied or n == 1
    end
--#end
    if t.next ~= t.after[m] then
      t.after[m], t.changed = t.next, true
    end
  end
  codes[i] = applied and Code.APPLIED or fits and Code.UNCHANGED or Code.OVERFLOW
end
