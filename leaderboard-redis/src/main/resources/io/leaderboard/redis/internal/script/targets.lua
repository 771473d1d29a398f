-- Fragment: opens the tables that a batch goes to, and loads its members. The header goes on with each table's order,
-- its role and two numbers: a window's oldest step and the step to write, or the most attempts.
-- Needs: Board, FIELDS_AT, HEADER, LIMIT, Role, SAMPLED, TARGETS, headerAt, ids, inspect, loadMembers, loadWindow, openAttempts
-- Needs: openTable, state
--#include changes
--#include window --#if WINDOW
--#include attempts --#if ATTEMPTS
local tables, anyClosed = { nil }, false
keyAt = 3
for n = 1, TARGETS do
  local order, role, number, step
  order, role, number, step, headerAt = struct.unpack('>dBdd', HEADER, headerAt)
  local fromEnd = 2 * (TARGETS - n)
  local recorded, floor = state[#state - fromEnd - 1], state[#state - fromEnd]
  local t = { field = ARGV[FIELDS_AT + 2 * n - 2], recorded = recorded, closed = order < (tonumber(floor) or Board.NO_FLOOR),
    ids = ids, before = false, after = false, next = false, changed = false,
    limit = LIMIT, sampledIds = SAMPLED, --#if TOP or CAP
    total = role == Role.TOTAL, --#if TOTALS
    oldest = role == Role.WINDOW and number, step = role == Role.WINDOW and step, --#if WINDOW
  }
  anyClosed = anyClosed or t.closed
  if not recorded then
    inspect('SCARD', KEYS[2])
  end
  if role == Role.ATTEMPTS then
    openAttempts(t, number) --#if ATTEMPTS
  else
    tables[n] = t
    openTable(t)
    loadMembers(t, ids)
    loadWindow(t) --#if WINDOW
  end
end
