-- Fragment: moves members of an EXACT table that keeps all of them in order.
-- Needs: call, differs, keyOf

-- A member's old position is usually near its new one, and so still in the processor's cache. Members leave only after
-- all others are added, because an emptied key cannot be written again while its slot migrates.
local function move(t) --#inline
  local ids, before, after = t.ids, t.before, t.after
  for m = 1, #ids do
    local old, new = before[m], after[m]
    if new and differs(old, new) then
      call('ZADD', t.ranks, '0', keyOf(new) .. ids[m])
      if old then
        call('ZREM', t.ranks, keyOf(old) .. ids[m])
      end
    end
  end
  for m = 1, #ids do
    if before[m] and not after[m] then
      call('ZREM', t.ranks, keyOf(before[m]) .. ids[m])
    end
  end
end
