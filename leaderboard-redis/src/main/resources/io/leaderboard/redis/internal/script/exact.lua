-- Fragment: the EXACT encoding. A sorted-set member is a key followed by the id. A key is eight bytes for each
-- column and for the time, the lesser ranking first. A member's state is its value in the index: its key, followed by 'z'
-- if its sum has seen only zeros. A write's value is a key too.
-- Needs: Board
local WORD, AFTER_ALL_TIMES = 4294967296, '\255\255\255\255\255\255\255\255'

local function keyOf(stored) --#inline
  return #stored > Board.KEY_BYTES and string.sub(stored, 1, Board.KEY_BYTES) or stored
end

-- A level is a score without its time, as it is stored in the set of distinct scores.
local function levelOf(key)
  return string.sub(key, 1, Board.SCORE_BYTES)
end

-- Compares keys as numbers, because Lua's < on strings follows the locale. The result is negative if a ranks first.
local function compare(a, aAt, b, bAt, bytes)
  for offset = 0, bytes - 1, 8 do
    local aHigh, aLow = struct.unpack('>I4I4', a, aAt + offset)
    local bHigh, bLow = struct.unpack('>I4I4', b, bAt + offset)
    if aHigh ~= bHigh then
      return aHigh - bHigh
    elseif aLow ~= bLow then
      return aLow - bLow
    end
  end
  return 0
end

local function place(values, at) --#inline
  return string.sub(values, at, at + Board.KEY_BYTES - 1)
end

local function placeZeros(values, at)
  return place(values, at) .. 'z'
end

local function isBetter(values, at, current) --#inline
  return compare(values, at, current, 1, Board.KEY_BYTES) < 0
end

local function hasSameScore(values, at, current) --#inline
  return compare(values, at, current, 1, Board.SCORE_BYTES) == 0
end

-- Returns whether going from one state to another moves the member.
local function differs(current, state) --#inline
  return current ~= state and (not current or #current == #state or keyOf(current) ~= keyOf(state))
end

-- A state in a reply always has the length of a key.
local function describe(state) --#inline
  return keyOf(state)
end
