-- Fragment: reads the metadata of members. A member that has none has an empty string.
-- Needs: call
local function readMetadata(t, ids, count)
  local AT_ONCE, texts = 1000, {}
  for from = 1, count, AT_ONCE do
    for i, text in ipairs(call('HMGET', t.metadata, unpack(ids, from, math.min(count, from + AT_ONCE - 1)))) do
      texts[from + i - 1] = text or ''
    end
  end
  return texts
end
