-- Fragment: the PACKED encoding. The sorted-set score is term * 10^13 + (10^13 - epochMillis), highest first, where
-- the term is the score, negated on a board where the lowest leads. A member's state is that composite. A write's value
-- is two doubles: the term and the epoch milliseconds. `sum` returns nil on overflow.
local SPAN, MAX_TERM = 1e13, 1e12

-- A level is a term without its time, as it is stored in the set of distinct scores.
local function levelOf(composite) --#inline
  return math.floor(composite / SPAN)
end

local function place(values, at)
  local term, millis = struct.unpack('>dd', values, at)
  return term * SPAN + (SPAN - millis)
end

local placeZeros = place

local function isBetter(values, at, current)
  return place(values, at) > current
end

local function hasSameScore(values, at, current)
  return struct.unpack('>d', values, at) == levelOf(current)
end

local function sum(current, values, at)
  local term, millis = struct.unpack('>dd', values, at)
  if not current then
    return term * SPAN + (SPAN - millis)
  elseif term == 0 then
    return current
  end
  local old = math.floor(current / SPAN)
  local total = old + term
  if total > MAX_TERM or total < -MAX_TERM then
    return nil
  end
  -- The times are compared as composites. The stored time is rounded, so decoding it on each write would make it drift.
  local late = old * SPAN + (SPAN - millis) > current
  return total * SPAN + (late and current - old * SPAN or SPAN - millis)
end

local function differs(a, b) --#inline
  return a ~= b
end

local function describe(composite) --#inline
  return struct.pack('>d', composite)
end
