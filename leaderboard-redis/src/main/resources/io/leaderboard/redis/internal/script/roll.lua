-- Takes the steps that have left a window off the scores of some of its members.
-- KEYS: state; the table's keys
-- ARGV: owner, table's name, the oldest step that stays
-- Reply: 1 if more may remain
-- Needs: STATE, call, commitRoll, expireMembers, inspect, isOurs, loadMembers, loadWindow, openTable
--#include changes
--#include rolling
local FIELD, OLDEST, MEMBERS = 't:' .. ARGV[2], ARGV[3], '128'
local owner, version, recorded = unpack(inspect('HMGET', STATE, 'owner', 'version', FIELD))
if not isOurs(owner) then
  return { 0 }
end
local t = { field = FIELD, recorded = recorded, oldest = tonumber(OLDEST) }
openTable(t)
if t.behind == 0 then
  return { 0 }
end
loadMembers(t, call('ZRANGEBYSCORE', t.due, '-inf', '(' .. OLDEST, 'LIMIT', '0', MEMBERS))
loadWindow(t)
local done = expireMembers(t) and #t.ids == t.behind
commitRoll(t, version)
return { done and 0 or 1 }
