-- Fragment: stores what a batch has changed in its tables. Nothing has been written before, and only the first write can fail.
-- Needs: SOURCE, advance, attempts, feed, flush, flushWindow, noteChanged, storeAttempts, storeLogs, storeRejections, tables, version
--#include version
--#include record
for n = 1, #tables do
  local t = tables[n]
  if t.changed then
    flush(t)
  end
--#if CAP
  if feed and t.trimmedIds then
    version = advance(version, '', t.trimmedIds)
  end
--#end
  flushWindow(t) --#if WINDOW
  noteChanged(string.sub(t.field, 3), t.ids) --#if TRACKED
end
storeAttempts() --#if ATTEMPTS
noteChanged(string.sub(attempts.field, 3), attempts.ids) --#if ATTEMPTS and TRACKED
storeLogs() --#if SUBMISSIONS
storeRejections() --#if LOG
noteChanged('#marks', { SOURCE }) --#if LOG and TRACKED
noteChanged('#rejections', { SOURCE }) --#if LOG and TRACKED
