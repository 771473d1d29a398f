-- Fragment: which of a batch's members the shard has banned. A partition stores only its own bans. The caller knows those of
-- the whole board, and gives their writes the code BANNED. No ban reaches a row of a period that is final.
-- Needs: Has, STATE, call, hasBans, ids
local banned = false
if hasBans and not Has.FINAL then
  local fields = {}
  for m = 1, #ids do
    fields[m] = 'b:' .. ids[m]
  end
  banned = call('HMGET', STATE, unpack(fields))
end
