-- Reads the logs of some members. It stops after the log with which they pass the limits of one.
-- KEYS: state; those of `member-log`
-- ARGV: owner, the members' ids
-- Reply: nothing if the shard does not exist for this owner; else for each member a list: the head or '', how many entries are sealed,
--        and a list of the entries
-- Needs: LOGS, Log, STATE, call, damaged, entryField, inspect, isOurs, loadLog
local owner, everOpened = unpack(inspect('HMGET', STATE, 'owner', 'version'))
if not isOurs(owner) or not everOpened then
  return {}
end
local keyAt = 2
--#include member-log
local reply, entries, bytes = {}, 0, 0
while #reply < #ARGV - 1 and entries < Log.MAX_ENTRIES and bytes < Log.MAX_BYTES do
  local log, found = loadLog(ARGV[#reply + 2]), {}
  for number = log.first, log.next - 1 do
    found[#found + 1] = call('HGET', LOGS, entryField(log, number)) or damaged(LOGS, 'lacks an entry')
  end
  reply[#reply + 1], entries, bytes = { log.head or '', math.max(0, log.sealed - log.first), found }, entries + #found, bytes + log.bytes
end
return reply
