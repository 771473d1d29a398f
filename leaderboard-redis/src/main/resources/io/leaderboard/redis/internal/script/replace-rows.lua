-- Fragment: replaces a member's rows in all of a batch's tables, wherever they are while it is suspended, and gives it an attempt back.
-- Needs: Code, Has, anyClosed, attempts, banned, levelOf, readRow, swapSuspended, tables, writeRow
--#include bans
--#include suspended
local function levelIn(row)
  local state = row ~= '' and struct.unpack('>Bc0', row)
  return state and levelOf(Has.EXACT and state or (struct.unpack('>d', state)))
end

-- Takes each table's expected row and new row from given[at] on. Returns where they end, or false if a score is another than expected.
local function replaceRows(m, code, given, at)
  local rows, isAside, holds = {}, {}, not anyClosed
  for n, t in ipairs(tables) do
    local aside, expected = not t.after[m] and swapSuspended(t, m), nil
    if aside then
      swapSuspended(t, m, aside)
    end
    expected, rows[n], at = struct.unpack('>I4c0I4c0', given, at)
    isAside[n] = aside or (code == Code.SUSPENDED and not t.after[m])
    holds = holds and levelIn(aside or readRow(t, m, '')) == levelIn(expected)
  end
  for n = 1, holds and #tables or 0 do
    local row = (code == Code.BANNED or (banned and banned[m])) and '' or rows[n]
    if isAside[n] then
      swapSuspended(tables[n], m, row ~= '' and row or nil)
    else
      writeRow(tables[n], m, row)
    end
  end
  attempts.after[m] = math.max(0, attempts.after[m] - (holds and 1 or 0)) --#if ATTEMPTS
  return holds and at
end
