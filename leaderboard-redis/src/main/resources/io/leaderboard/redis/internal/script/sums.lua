-- Fragment: a fast path for the most common batch, in which every write adds a non-zero score to plain tables. It
-- writes nothing until it knows that every write applies. Other batches go to `write`, which gives equal results.
-- Needs: APPLIED, BOARD_MILLIS, DONE, ONLY_SUMS, SEQUENCE, STATE, TABLES, VALUES, WAS_RANKED, WRITER, anyBanned
-- Needs: anyClosed, anyUnlisted, call, describeAll, ids, markField, markTo, micros, nextVersion, now, planSums, record
-- Needs: storeSums, tables, version, whole
if ONLY_SUMS == 1 and record and not (anyClosed or anyUnlisted or anyBanned) then
  local plans, fits = {}, true
  for n = 1, TABLES do
    plans[n] = fits and planSums(tables[n], ids, VALUES)
    fits = plans[n]
  end
  if fits then
    local previous, codes, count = plans[1].previous, {}, 0
    for i = 1, #ids do
      local before = previous[i]
      codes[i] = before and APPLIED + WAS_RANKED or APPLIED
      if before then
        count = count + 1
        previous[count] = before
      end
    end
    local reply = string.char(unpack(codes)) .. describeAll(previous, count)
    version = nextVersion(version, micros)
    call('HSET', STATE, WRITER, struct.pack('>dd', SEQUENCE, now) .. reply, 'written', BOARD_MILLIS, 'version', version)
    if markField then
      call('HSET', STATE, markField, markTo)
    end
    for n = 1, TABLES do
      local t, plan = tables[n], plans[n]
      t.size = t.size + plan.joined
      storeSums(t, plan)
      if plan.joined > 0 then
        call('HSET', STATE, t.field, whole(t.size))
      end
    end
    return { DONE, now, reply, tonumber(version) }
  end
end
