-- Fragment: counts of attempts, as a hash from a member's id to how many it has used. A batch has one such table.
-- Needs: STATE, call, checkSize, keyAt, whole
local attempts

local function openAttempts(t, most)
  attempts, t.counts, t.most, keyAt = t, KEYS[keyAt], most, keyAt + 1
  checkSize('HLEN', t.counts, tonumber(t.recorded or 0), STATE)
  t.before, t.after = call('HMGET', t.counts, unpack(t.ids)), {}
  for m, used in ipairs(t.before) do
    t.before[m] = tonumber(used or 0)
    t.after[m] = t.before[m]
  end
end

local function hasAttempt(m) --#inline
  return attempts.after[m] < attempts.most
end

local function useAttempt(m) --#inline
  attempts.after[m] = attempts.after[m] + 1
end

-- A batch either changes counts or forgets them, so it never writes to a key that it has emptied.
local function storeAttempts()
  local t, fields, grown = attempts, {}, 0
  for m, used in ipairs(t.after) do
    local n = #fields
    if used > 0 and used ~= t.before[m] then
      fields[n + 1], fields[n + 2] = t.ids[m], whole(used)
    elseif used < t.before[m] then
      grown = grown - call('HDEL', t.counts, t.ids[m])
    end
  end
  grown = fields[1] and call('HSET', t.counts, unpack(fields)) or grown
  if grown ~= 0 then
    call('HSET', STATE, t.field, whole((t.recorded or 0) + grown))
    call('SADD', KEYS[2], string.sub(t.field, 3))
  end
end
