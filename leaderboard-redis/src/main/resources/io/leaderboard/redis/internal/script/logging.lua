-- Fragment: gives a batch's writes their entries in the logs. An entry ends with the rows that the member had before the write.
-- KEYS: those of `member-log`
-- ARGV: how each write's entry begins, or '' if it gets none
-- Needs: Code, Kind, WRITES, argAt, codes, ids, kindOf, loadLog, micros, readRow, storeLog, tables
--#include rows
--#include member-log
local ENTRIES, logs = argAt - 1, {}
argAt = argAt + WRITES

local function entryOf(i, m)
  local parts = { ARGV[ENTRIES + i] }
  for n = 1, parts[1] ~= '' and #tables or 0 do
    local t, steps = tables[n], nil
    if t.step and kindOf(i) == Kind.SUBMIT then
      steps = t.fields[t.stepPrefix .. ids[m]] and t.stepBytes .. '\1' or ''
    end
    local row = t.closed and '' or readRow(t, m, steps)
    parts[n + 1] = struct.pack('>I4c0', #row, row)
  end
  return table.concat(parts)
end

-- A row from a backup adds to the score outside the log, so the entries before it can no longer be replayed.
local function noteInLog(i, m, entry)
  local merges = kindOf(i) == Kind.MERGE
  if (entry ~= '' or merges) and (codes[i] == Code.APPLIED or (codes[i] == Code.UNCHANGED and kindOf(i) ~= Kind.REMOVE)) then
    local log = logs[m] or loadLog(ids[m])
    if not merges then
      logs[m], log.added[#log.added + 1] = log, entry
    elseif log.sealed < log.next then
      logs[m], log.sealed = log, log.next
    end
  end
end

local function storeLogs() --#inline
  for _, changedLog in pairs(logs) do
    storeLog(changedLog, micros)
  end
end
