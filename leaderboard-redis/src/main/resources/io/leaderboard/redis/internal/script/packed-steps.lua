-- Fragment: a window's steps under PACKED. A step's record is a value, followed by 'z' if it has seen only zeros.
-- Needs: Board, MAX_TERM, SPAN, levelOf
local function placeStep(values, at)
  return string.sub(values, at, at + Board.VALUE_BYTES - 1)
end

local function sumStep(record, values, at)
  local term, millis = struct.unpack('>dd', values, at)
  if not record then
    return placeStep(values, at) .. (term == 0 and 'z' or '')
  end
  local oldTerm, oldMillis = struct.unpack('>dd', record)
  if #record > Board.VALUE_BYTES then
    return (term ~= 0 or millis < oldMillis) and sumStep(false, values, at) or record
  elseif term == 0 then
    return record
  end
  return math.abs(oldTerm + term) <= MAX_TERM and struct.pack('>dd', oldTerm + term, math.max(oldMillis, millis))
end

-- Subtracts the records from the state, and takes the time from the record `timed`. Returns nil on overflow.
local function without(current, records, timed)
  local total = levelOf(current)
  for i = 1, #records do
    total = total - struct.unpack('>d', records[i])
  end
  local _, millis = struct.unpack('>dd', timed)
  return math.abs(total) <= MAX_TERM and total * SPAN + (SPAN - millis) or nil
end
