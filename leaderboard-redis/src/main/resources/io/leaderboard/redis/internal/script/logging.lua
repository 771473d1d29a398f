-- Fragment: gives a batch's writes their entries in the logs. An entry ends with the first table's edition, and the rows that
-- the member had before the write.
-- KEYS: those of `member-log`
-- ARGV: how each write's entry begins; or one byte if it seals the log, and '' if it does neither
-- Needs: Code, Kind, STATE, WRITES, argAt, call, codes, ids, kindOf, loadLog, micros, readRow, storeLog, tables
--#include rows
--#include member-log
local ENTRIES, logs = argAt - 1, {}
local EDITION = struct.pack('>d', tonumber(call('HGET', STATE, 'e:' .. string.sub(tables[1].field, 3)) or 0))
argAt = argAt + WRITES

local function entryOf(i, m)
  local parts = { ARGV[ENTRIES + i], EDITION }
  if #parts[1] <= 1 then
    return parts[1]
  end
  for n = 1, #tables do
    local t, steps = tables[n], nil
    if t.step and kindOf(i) == Kind.SUBMIT then
      steps = t.fields[t.stepPrefix .. ids[m]] and t.stepBytes .. '\1' or ''
    end
    local row = t.closed and '' or readRow(t, m, steps)
    parts[n + 2] = struct.pack('>I4c0', #row, row)
  end
  return table.concat(parts)
end

local function noteInLog(i, m, entry)
  if entry ~= '' and (codes[i] == Code.APPLIED or (codes[i] == Code.UNCHANGED and kindOf(i) ~= Kind.REMOVE)) then
    local log = logs[m] or loadLog(ids[m])
    if #entry > 1 then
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
