-- Fragment: how EXACT adds. Numbers are split into 32-bit halves to fit in doubles. `sum` returns nil on overflow.
-- Needs: Board, WORD, compare, hasSameScore, isBetter, place, placeZeros
--#if DECAY
--#include decay
--#else
-- Adds (sign 1) or subtracts (sign -1) the score at values[at]. Returns the columns, or nil on overflow.
local function addColumns(key, values, at, sign)
  local columns = ''
  for offset = 0, Board.SCORE_BYTES - 1, 8 do
    local high, low = struct.unpack('>I4I4', key, 1 + offset)
    local addHigh, addLow = struct.unpack('>I4I4', values, at + offset)
    local zeroHigh, zeroLow = struct.unpack('>I4I4', Board.ZERO, 1 + offset)
    high, low = high + sign * (addHigh - zeroHigh), low + sign * (addLow - zeroLow)
    if low < 0 then
      high, low = high - 1, low + WORD
    elseif low >= WORD then
      high, low = high + 1, low - WORD
    end
    if high < 0 or high >= WORD then
      return nil
    end
    columns = columns .. struct.pack('>I4I4', high, low)
  end
  return columns
end
--#end

--#if ONE_COLUMN
local function sum(current, values, at)
  local high, low, timeHigh, timeLow = struct.unpack('>I4I4I4I4', values, at)
  high, low = high - Board.ZERO_HIGH, low - Board.ZERO_LOW
  local isZero = high == 0 and low == 0
  if not current then
    return struct.pack('>I4I4I4I4', high + Board.ZERO_HIGH, low + Board.ZERO_LOW, timeHigh, timeLow) .. (isZero and 'z' or '')
  end
  local oldHigh, oldLow, oldTimeHigh, oldTimeLow = struct.unpack('>I4I4I4I4', current)
  local isLate = timeHigh < oldTimeHigh or (timeHigh == oldTimeHigh and timeLow < oldTimeLow)
  if #current > Board.KEY_BYTES and (isLate or not isZero) then
    return sum(false, values, at)
  elseif isZero then
    return current
  elseif isLate then
    timeHigh, timeLow = oldTimeHigh, oldTimeLow
  end
  local carried = (oldLow + low) % WORD
  high = oldHigh + high + (oldLow + low - carried) / WORD
  return high >= 0 and high < WORD and struct.pack('>I4I4I4I4', high, carried, timeHigh, timeLow) or nil
end
--#else
local function sum(current, values, at)
  local fresh = not current or #current > Board.KEY_BYTES
  if hasSameScore(values, at, Board.ZERO) then
    return fresh and (not current or isBetter(values, at, current)) and placeZeros(values, at) or current
  elseif fresh then
    return place(values, at)
  end
  local columns = addColumns(current, values, at, 1)
  if columns and compare(values, at + Board.SCORE_BYTES, current, 1 + Board.SCORE_BYTES, 8) < 0 then
    return columns .. string.sub(current, 1 + Board.SCORE_BYTES)
  end
  return columns and columns .. string.sub(values, at + Board.SCORE_BYTES, at + Board.KEY_BYTES - 1)
end
--#end
