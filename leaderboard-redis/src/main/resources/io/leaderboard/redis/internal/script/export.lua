-- Reads rows of a ranking for a copy: those of some members, or those of one step of a scan.
-- KEYS: state; the index, or for PACKED the sorted set; the metadata; in a window, the steps and `due`
-- ARGV: owner, zero score, table's name, cursor, the ids if it is no scan
-- Reply: the table's edition or -1 if it does not exist, the next cursor, the ids, their rows, the table's size, and 1 if
--        the step began at the start
-- Needs: INDEXED, STATE, checkMetadata, damaged, field, inspect, isOurs, loadMembers, loadWindow, readRow, scanKey
local NAME, FIRST_ID = ARGV[3], 5
local owner, size, edition, texts = unpack(inspect('HMGET', STATE, 'owner', 't:' .. NAME, 'e:' .. NAME, 'd:' .. NAME))
if not isOurs(owner) then
  return { -1, '', {}, {}, 0, 1 }
end
local t = { index = KEYS[2], ranks = KEYS[2], metadata = tonumber(texts or 0) > 0 and KEYS[3], steps = KEYS[4], due = KEYS[5],
  field = 't:' .. NAME }
if inspect(INDEXED and 'HLEN' or 'ZCARD', KEYS[2]) ~= tonumber(size or 0) then
  damaged(KEYS[2], 'is missing or does not match ' .. STATE)
elseif t.metadata then
  checkMetadata(t)
end

local wanted, rows, cursor, fromStart = { unpack(ARGV, FIRST_ID) }, {}, '', true
if not wanted[1] then
  local found
  found, cursor, fromStart = scanKey(INDEXED and 'HSCAN' or 'ZSCAN', KEYS[2], ARGV[4], t.steps and '8')
  for i = 1, #found / 2 do
    wanted[i] = found[2 * i - 1]
  end
end
-- A scan can return more members than `unpack` takes.
local AT_ONCE = 1000
for from = 1, #wanted, AT_ONCE do
  local piece = { unpack(wanted, from, math.min(#wanted, from + AT_ONCE - 1)) }
  loadMembers(t, piece)
  loadWindow(t, piece)
  for i = 1, #piece do
    rows[from + i - 1] = readRow(t, piece[i])
  end
end
return { size and tonumber(edition or 0) or -1, cursor, wanted, rows, tonumber(size or 0), fromStart and 1 or 0 }
