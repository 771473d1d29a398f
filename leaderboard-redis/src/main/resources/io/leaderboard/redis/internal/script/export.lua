-- Reads rows of a ranking for a copy: those of some members, or those of one step of a scan.
-- KEYS: state; the index, or for PACKED the sorted set; the metadata; in a window, the steps and `due`
-- ARGV: owner, table's name, cursor, the ids if it is no scan
-- Reply: the table's edition or -1 if it does not exist, the next cursor, the ids, their rows, the table's size, and 1 if
--        the step began at the start
-- Needs: Has, STATE, checkSize, inspect, isOurs, loadMembers, loadWindow, openMetadata, readRow, scanKey
--#include rows
--#include index-scan
local NAME, FIRST_ID = ARGV[2], 4
local owner, size, edition = unpack(inspect('HMGET', STATE, 'owner', 't:' .. NAME, 'e:' .. NAME))
if not isOurs(owner) then
  return { -1, '', {}, {}, 0, 1 }
end
local t = { index = KEYS[2], ranks = KEYS[2], steps = KEYS[4], due = KEYS[5], field = 't:' .. NAME }
checkSize(Has.EXACT and 'HLEN' or 'ZCARD', KEYS[2], tonumber(size or 0), STATE)
openMetadata(t, KEYS[3]) --#if METADATA

local wanted, rows, cursor, fromStart = { unpack(ARGV, FIRST_ID) }, {}, '', true
if not wanted[1] then
  local found
  found, cursor, fromStart = scanKey(Has.EXACT and 'HSCAN' or 'ZSCAN', KEYS[2], ARGV[3], t.steps and '8')
  for i = 1, #found / 2 do
    wanted[i] = found[2 * i - 1]
  end
end
-- A scan can return more members than `unpack` takes.
local AT_ONCE = 1000
for from = 1, #wanted, AT_ONCE do
  local piece = { unpack(wanted, from, math.min(#wanted, from + AT_ONCE - 1)) }
  loadMembers(t, piece)
  loadWindow(t) --#if WINDOW
  for i = 1, #piece do
    rows[from + i - 1] = readRow(t, i)
  end
end
return { size and tonumber(edition or 0) or -1, cursor, wanted, rows, tonumber(size or 0), fromStart and 1 or 0 }
