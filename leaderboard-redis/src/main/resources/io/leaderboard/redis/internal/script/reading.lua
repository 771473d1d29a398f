-- Fragment: the start of every script that reads a table.
-- KEYS: state; the table's keys
-- ARGV: owner, table's name, a window's oldest step or ''
-- Reply: nothing if the shard does not exist for this owner; else edition, size, how many members a window has yet to
--        move on, the shard's version, and with an exact top its edge or '' and how many members are ahead of that
-- Needs: OWNER, STATE, call, inspect, isOurs, openTable
--#include top-table --#if TOP
--#include table --#if not TOP
local FIELD = 't:' .. ARGV[2]
local owner, version, recorded, edition = unpack(inspect('HMGET', STATE, 'owner', 'version', FIELD, 'e:' .. ARGV[2]))
if owner and owner ~= OWNER and not isOurs(owner) then
  return {}
end
local t = { field = FIELD, recorded = recorded, ranks = false, size = 0, behind = 0, ahead = 0 }
t.oldest = tonumber(ARGV[3]) --#if WINDOW
openTable(t)
-- A late writer can briefly create the shard of a deleted board again, but it never opens that shard.
if not (owner and version) then
  return {}
end
local reply = { tonumber(edition or 0), t.size, t.behind, tonumber(version) or 0, nil, nil }
--#if TOP
t.ahead = t.readEdge == t.writeEdge and t.ordered or call('ZLEXCOUNT', t.ranks, '-', '(' .. t.readEdge)
reply[5], reply[6] = t.readEdge, t.ahead
--#else
t.ahead = t.size
--#end
