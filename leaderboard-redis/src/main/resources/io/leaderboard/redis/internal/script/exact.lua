-- Fragment: the EXACT encoding. A sorted-set member is a key followed by the id. A key is eight bytes for each
-- column and for the time, the lesser ranking first. The index maps an id to its key, followed by 'z' if the member's
-- sum has seen only zeros. ARGV[2] is the key of a zero score, without the time.
local INDEXED = true
local ZERO = ARGV[2]
local SCORE_BYTES = #ZERO
local KEY_BYTES = SCORE_BYTES + 8
local AFTER_ALL_TIMES = '\255\255\255\255\255\255\255\255'

local function keyOf(stored)
  return #stored > KEY_BYTES and string.sub(stored, 1, KEY_BYTES) or stored
end

-- A level is a score without its time, as it is stored in the set of distinct scores.
local function levelOf(key)
  return string.sub(key, 1, SCORE_BYTES)
end
