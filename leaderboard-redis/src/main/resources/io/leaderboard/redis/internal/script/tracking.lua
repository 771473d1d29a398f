-- Fragment: notes what changes in a shard while it is being copied to new ones. Only then is the last key `changed`: a
-- sorted set whose members are a part's name, the byte 255 and a key in that part, scored by the round of copying. An
-- empty key stands for the whole part.
-- Needs: STATE, call
local CHANGED = string.sub(KEYS[#KEYS], -8) == ':changed' and KEYS[#KEYS]
local LAST_KEY = CHANGED and #KEYS - 1 or #KEYS

local function noteChanged(part, keys)
  if CHANGED and keys[1] then
    local round, entries = call('HGET', STATE, 'round') or '0', {}
    for i = 1, #keys do
      entries[2 * i - 1], entries[2 * i] = round, part .. '\255' .. keys[i]
    end
    call('ZADD', CHANGED, unpack(entries))
  end
end
