-- Applies a batch of rows that come from a copy or a backup. `batch` has the keys, the arguments and the reply.
-- Needs: Code, anyClosed, banned, codes, done, mergeRow, readRow, reinstate, storeSuspended, suspend, tables, writeRow
--#include batch
--#include bans
--#include merge-row
--#include suspended

-- The row of a suspended member is combined with what the member has left, and set aside again. A total that still ranks a
-- member who has left the first table has closed before the suspension, so it keeps its row.
local function mergeSuspended(i, m)
  local final = {}
  for n = 2, tables[1].after[m] and 0 or #tables do
    if tables[n].after[m] then
      final[n] = readRow(tables[n], m)
      writeRow(tables[n], m, '')
    end
  end
  reinstate(m)
  local code = mergeRow(i, m)
  suspend(m)
  for n, row in pairs(final) do
    writeRow(tables[n], m, row)
  end
  return code
end

local function apply(i, m)
  local isSuspended = codes[i] == Code.SUSPENDED
  if codes[i] == Code.BANNED or (banned and banned[m]) then
    codes[i] = Code.BANNED
  elseif anyClosed then
    codes[i] = isSuspended and Code.SUSPENDED or Code.CLOSED
  elseif isSuspended then
    codes[i] = mergeSuspended(i, m)
  else
    codes[i] = mergeRow(i, m)
  end
end

--#include decide
--#include commit
storeSuspended()
return done
