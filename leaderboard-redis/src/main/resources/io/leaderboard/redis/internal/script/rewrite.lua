-- Replaces members' logs, and the rows that follow from them. `batch` has the reply. A write is UNCHANGED unless all is as it expects.
-- KEYS: those of `batch`, then those of `member-log`
-- ARGV: those of `batch`, then a string for each write. It has the log's expected head or '*'; how many entries are sealed; for each ranking
--       the expected row and the new one; and the entries. All but the number come after their lengths
-- Needs: Code, WRITES, allowOnFullServer, argAt, codes, countEvent, done, ids, loadLog, micros, replaceRows, storeEvents, storeLog
-- Needs: storeSuspended
--#include batch
--#include member-log
--#include replace-rows
local REWRITES, logs, isLoading = argAt - 1, {}, false
argAt = argAt + WRITES
--#include event-ids --#if EVENTS

local function apply(i, m)
  local given, log = ARGV[REWRITES + i], loadLog(ids[m])
  local head, sealed, at = struct.unpack('>I4c0I4', given)
  at = (head == '*' or (head == (log.head or '') and not logs[m])) and replaceRows(m, codes[i], given, at)
  codes[i] = at and Code.APPLIED or Code.UNCHANGED
  if at then
    logs[m], log.keptFrom, log.sealed = log, log.next, log.next + sealed
    while at <= #given do
      log.added[#log.added + 1], at = struct.unpack('>I4c0', given, at)
    end
    isLoading = isLoading or #log.added > log.next - log.first
    countEvent(i) --#if EVENTS
  end
end

--#include decide
if not isLoading then
  allowOnFullServer()
end
--#include commit
storeSuspended()
for _, log in pairs(logs) do
  storeLog(log, micros)
end
storeEvents() --#if EVENTS
return done
