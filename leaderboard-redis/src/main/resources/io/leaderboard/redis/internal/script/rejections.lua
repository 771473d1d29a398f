-- Fragment: remembers which writes from a log were rejected, because the reader may die before it has reported them.
-- The field 'r:<source>' has a position, as a double, and a code for each of them, in the order of the log.
-- Needs: DUPLICATE, STATE, WAS_RANKED, call, markField

-- Gives `setField` the field and its new value, if the batch has a rejection. The header ends with the positions.
local function noteRejections(codes, setField)
  local header, entries = ARGV[4], {}
  local reportedAt = #header - 8 * #codes - 7
  for i = 1, #codes do
    local code = codes[i] % WAS_RANKED
    if code > DUPLICATE then
      entries[#entries + 1] = string.sub(header, reportedAt + 8 * i, reportedAt + 8 * i + 7) .. string.char(code)
    end
  end
  if entries[1] then
    local field = 'r' .. string.sub(markField, 2)
    local earlier, reported, from = call('HGET', STATE, field) or '', struct.unpack('>d', header, reportedAt), 1
    while from + 8 <= #earlier and struct.unpack('>d', earlier, from) <= reported do
      from = from + 9
    end
    setField(field, string.sub(earlier, from) .. table.concat(entries))
  end
end
