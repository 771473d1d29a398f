-- Fragment: a batch from a log applies only if its source's mark is as expected. The shard remembers which writes it
-- rejected, because the reader may die before it has reported them. The field 'r:<source>' has a position, as a double, and a
-- code for each of them, in the order of the log.
-- ARGV: the source, the expected mark, and as doubles the position up to which rejections are reported and each write's
-- Needs: Code, Reply, STATE, WRITES, argAt, call, codes, now
local SOURCE, EXPECTED_MARK, POSITIONS = unpack(ARGV, argAt, argAt + 2)
argAt = argAt + 3
if (call('HGET', STATE, 'm:' .. SOURCE) or '0') ~= EXPECTED_MARK then
  return { Reply.OUT_OF_STEP, now }
end

local function storeRejections()
  local entries, reported, at = {}, struct.unpack('>d', POSITIONS)
  for i = 1, WRITES do
    local code, position = codes[i] % Code.WAS_RANKED
    position, at = struct.unpack('>d', POSITIONS, at)
    entries[#entries + 1] = code > Code.DUPLICATE and struct.pack('>dB', position, code) or nil
  end
  if entries[1] then
    local earlier, from, ENTRY_BYTES = call('HGET', STATE, 'r:' .. SOURCE) or '', 1, #entries[1]
    while from + ENTRY_BYTES - 1 <= #earlier and struct.unpack('>d', earlier, from) <= reported do
      from = from + ENTRY_BYTES
    end
    call('HSET', STATE, 'r:' .. SOURCE, string.sub(earlier, from) .. table.concat(entries))
  end
end
