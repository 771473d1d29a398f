-- Fragment: writes a row into a batch's first table. The other tables are its totals. Under MERGE, the member's own score
-- counts as the later one. Otherwise the row replaces it.
-- ARGV: on a board with metadata, each write's metadata or ''
-- Needs: Board, Code, Has, Kind, VALUES, WRITES, argAt, kindOf, mergeState, tables, textOf
--#include merge-state
--#if METADATA
local TEXTS = argAt - 1
argAt = argAt + WRITES
--#end

local function mergeRow(i, m)
  local t, at, kind = tables[1], (i - 1) * Board.VALUE_BYTES + 1, kindOf(i)
  local current = t.after[m]
  local own = (kind == Kind.MERGE or kind == Kind.MERGE_ZERO) and current
  local merged, moved, adds = mergeState(tables, m, VALUES, at, kind)
  if not merged then
    return Code.OVERFLOW
  end
--#if METADATA
  local given, text, ofBest = ARGV[TEXTS + i], current and textOf(t, m) or '', Has.BEST and not adds
  if not own or (ofBest and moved) or (not ofBest and text == '') then
    t.texts[m], t.changed, moved = given, true, moved or given ~= text
  end
--#end
  return moved and Code.APPLIED or Code.UNCHANGED
end
