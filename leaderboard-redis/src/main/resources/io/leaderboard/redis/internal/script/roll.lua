-- Takes the steps that have left a window off the scores of some of its members.
-- KEYS: state; the table's keys
-- ARGV: owner, zero score, table's name, its options ('dense', 'metadata'), the oldest step that stays
-- Reply: 1 if more may remain
-- Needs: STATE, call, commitRoll, expireMembers, inspect, isOurs, loadMembers, loadWindow, openTable, serverMicros
-- Needs: whole
local FIELD, OPTIONS, OLDEST = 't:' .. ARGV[3], ARGV[4], ARGV[5]
local MEMBERS = 128

local owner, version, recorded = unpack(inspect('HMGET', STATE, 'owner', 'version', FIELD))
if not isOurs(owner) then
  return { 0 }
end
local t = openTable(2, FIELD, recorded, string.find(OPTIONS, 'dense'), tonumber(OLDEST),
  string.find(OPTIONS, 'metadata'))
if t.behind == 0 then
  return { 0 }
end
local ids = call('ZRANGEBYSCORE', t.due, '-inf', '(' .. OLDEST, 'LIMIT', '0', whole(MEMBERS))
loadMembers(t, ids)
loadWindow(t, ids)
local done = expireMembers(t, ids) and #ids == t.behind
commitRoll(t, version, serverMicros())
return { done and 0 or 1 }
