-- Fragment: the rows of suspended members. The state's field 's:<id>' has, for each table that the member has left, the
-- table's name, its edition and the row.
-- Needs: STATE, call, ids, noteChanged, readRow, tables, writeRow
--#include rows
local suspendedRows = {}

-- Takes the member's row in a table off its list, and puts `row` there if that is given. Returns the earlier row, unless the
-- table has been replaced since.
local function swapSuspended(t, m, row)
  local FORMAT, name = '>Hc0dI4c0', string.sub(t.field, 3)
  local edition = tonumber(call('HGET', STATE, 'e:' .. name) or 0)
  local stored, kept, at, found = suspendedRows[m] or call('HGET', STATE, 's:' .. ids[m]) or '', {}, 1, false
  while at <= #stored do
    local ofTable, ofEdition, earlier, rest = struct.unpack(FORMAT, stored, at)
    if ofTable ~= name then
      kept[#kept + 1] = string.sub(stored, at, rest - 1)
    elseif ofEdition == edition then
      found = earlier
    end
    at = rest
  end
  kept[#kept + 1] = row and struct.pack(FORMAT, #name, name, edition, #row, row)
  suspendedRows[m] = table.concat(kept)
  return found
end

local function suspend(m)
  for _, t in ipairs(tables) do
    if not t.closed and t.after[m] then
      swapSuspended(t, m, readRow(t, m))
      writeRow(t, m, '')
    end
  end
end

-- Without tables, it forgets the rows that are left.
local function reinstate(m, isBanned)
  for _, t in ipairs(tables) do
    local row = swapSuspended(t, m)
    if row and not (t.closed or isBanned or t.after[m]) then
      writeRow(t, m, row)
    end
  end
  suspendedRows[m] = tables[1] and suspendedRows[m] or ''
end

local function storeSuspended()
  for m, rows in pairs(suspendedRows) do
    if rows == '' then
      call('HDEL', STATE, 's:' .. ids[m])
    else
      call('HSET', STATE, 's:' .. ids[m], rows)
    end
    noteChanged('#suspended', { ids[m] }) --#if TRACKED
  end
end
