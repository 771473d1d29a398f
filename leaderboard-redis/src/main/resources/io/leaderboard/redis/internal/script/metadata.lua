-- Fragment: the metadata of a table's members. Only those that have any have a field. The state's field 'd:<table>'
-- counts them, which shows when the key has gone missing.
-- Needs: STATE, call, checkSize
local function openMetadata(t, key) --#inline
  t.metadata = key
  checkSize('HLEN', key, tonumber(call('HGET', STATE, 'd' .. string.sub(t.field, 2)) or 0), STATE)
end

-- A member that has none has an empty string.
local function readMetadata(t, ids, count)
  local AT_ONCE, texts = 1000, {}
  for from = 1, count, AT_ONCE do
    for i, text in ipairs(call('HMGET', t.metadata, unpack(ids, from, math.min(count, from + AT_ONCE - 1)))) do
      texts[from + i - 1] = text or ''
    end
  end
  return texts
end

-- Returns a ranked member's metadata, with the changes of this call.
local function textOf(t, m)
  return t.texts[m] or call('HGET', t.metadata, t.ids[m]) or ''
end

local function storeMetadata(t) --#inline
  local stored, forgotten = {}, {}
  for m, id in ipairs(t.ids) do
    local text, n = t.texts[m], #stored
    if t.after[m] and text and text ~= '' then
      stored[n + 1], stored[n + 2] = id, text
    elseif t.before[m] and (text or not t.after[m]) then
      forgotten[#forgotten + 1] = id
    end
  end
  if stored[1] then call('HSET', t.metadata, unpack(stored)) end
  if forgotten[1] then call('HDEL', t.metadata, unpack(forgotten)) end
end
