-- Fragment: adds decaying sums, as the class Decay does. A sum is two columns, a biased exponent and a mantissa, which
-- both have its sign. A column's distance from zero is its value or, where the highest leads, its negation. The result
-- is the same either way.
-- Needs: Board, WORD
local function addColumns(key, values, at)
  local MANTISSA_BITS, WIDEST_SHIFT = 52, 1200
  local zeroHigh, zeroLow = struct.unpack('>I4I4', Board.ZERO)

  local function read(bytes, from)
    local high, low, mantissaHigh, mantissaLow = struct.unpack('>I4I4I4I4', bytes, from)
    return math.abs((high - zeroHigh) * WORD + (low - zeroLow)), (mantissaHigh - zeroHigh) * WORD + (mantissaLow - zeroLow)
  end

  local function column(value)
    return struct.pack('>I4I4', zeroHigh + math.floor((value + zeroLow) / WORD), (value + zeroLow) % WORD)
  end

  local exponent, mantissa = read(key, 1)
  local otherExponent, otherMantissa = read(values, at)
  local top = math.max(exponent, otherExponent)
  local total = math.ldexp(mantissa, math.max(-WIDEST_SHIFT, exponent - top))
    + math.ldexp(otherMantissa, math.max(-WIDEST_SHIFT, otherExponent - top))
  if total == 0 then
    return Board.ZERO
  end
  local sign, fraction, own = total < 0 and -1 or 1, math.frexp(math.abs(total))
  return column(sign * (top - MANTISSA_BITS + own)) .. column(sign * math.floor(math.ldexp(fraction, MANTISSA_BITS)))
end
