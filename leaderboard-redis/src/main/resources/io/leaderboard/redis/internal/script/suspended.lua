-- Fragment: the rows of suspended members. The state's field 's:<id>' has, for each table that the member has left, the
-- table's name, its edition and the row.
-- Needs: STATE, call, noteChanged, readRow, stateOf, tables, writeRow
local suspendedRows = {}

-- Takes the member's row in a table off its list, and puts `row` there if that is given. Returns the earlier row, unless the
-- table has been replaced since.
local function swapSuspended(t, id, row)
  local FORMAT, name = '>Hc0dI4c0', string.sub(t.field, 3)
  local edition = tonumber(call('HGET', STATE, 'e:' .. name) or 0)
  local stored, kept, at, found = suspendedRows[id] or call('HGET', STATE, 's:' .. id) or '', {}, 1, false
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
  suspendedRows[id] = table.concat(kept)
  return found
end

local function suspend(id)
  for _, t in ipairs(tables) do
    if not t.closed and stateOf(t, id) then
      swapSuspended(t, id, readRow(t, id))
      writeRow(t, id, '')
    end
  end
end

-- Without tables, it forgets the rows that are left.
local function reinstate(id, isBanned)
  for _, t in ipairs(tables) do
    local row = swapSuspended(t, id)
    if row and not (t.closed or isBanned or stateOf(t, id)) then
      writeRow(t, id, row)
    end
  end
  suspendedRows[id] = tables[1] and suspendedRows[id] or ''
end

local function storeSuspended()
  for id, rows in pairs(suspendedRows) do
    if rows == '' then
      call('HDEL', STATE, 's:' .. id)
    else
      call('HSET', STATE, 's:' .. id, rows)
    end
    noteChanged('#suspended', { id })
  end
end
