-- Applies a batch of rows that come from a copy or a backup. `batch` has the keys, the arguments and the reply.
-- Needs: Code, anyClosed, banned, codes, done, mergeRow, reinstate, storeSuspended, suspend
--#include batch
--#include bans
--#include merge-row
--#include suspended

-- The row of a suspended member is combined with what the member has left, and set aside again.
local function apply(i, m)
  local isSuspended = codes[i] == Code.SUSPENDED
  if codes[i] == Code.BANNED or (banned and banned[m]) then
    codes[i] = Code.BANNED
  elseif anyClosed then
    codes[i] = isSuspended and Code.SUSPENDED or Code.CLOSED
  elseif isSuspended then
    reinstate(m)
    codes[i] = mergeRow(i, m)
    suspend(m)
  else
    codes[i] = mergeRow(i, m)
  end
end

--#include decide
--#include commit
storeSuspended()
return done
