-- Fragment: a window's steps under EXACT. A step's record has the form of a member's state.
-- Needs: Board, WORD, place, sum
--#include exact-sum
local placeStep, sumStep = place, sum

-- Subtracts the records from the state, and takes the time from the record `timed`. Returns nil on overflow.
local function without(current, records, timed)
  local columns = ''
  for offset = 1, Board.SCORE_BYTES, 8 do
    local high, low = struct.unpack('>I4I4', current, offset)
    local zeroHigh, zeroLow = struct.unpack('>I4I4', Board.ZERO, offset)
    for i = 1, #records do
      local stepHigh, stepLow = struct.unpack('>I4I4', records[i], offset)
      high, low = high - (stepHigh - zeroHigh), low - (stepLow - zeroLow)
    end
    high, low = high + math.floor(low / WORD), low % WORD
    if high < 0 or high >= WORD then
      return nil
    end
    columns = columns .. struct.pack('>I4I4', high, low)
  end
  return columns .. string.sub(timed, Board.SCORE_BYTES + 1)
end
