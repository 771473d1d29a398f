-- Scans one step of the members of a table with an exact top.
-- KEYS: state; the table's keys
-- ARGV: owner, zero score, table's name, 'metadata' or '', '', cursor
-- Reply: nothing if the shard does not exist for this owner; else edition, the next cursor, ids and states in turn,
--        and on a board with metadata a list of that
-- Needs: STATE, inspect, isOurs, openTable, readMetadata, scanKey
local NAME, CURSOR = ARGV[3], ARGV[6]
local owner, everOpened, recorded, edition =
  unpack(inspect('HMGET', STATE, 'owner', 'version', 't:' .. NAME, 'e:' .. NAME))
if not isOurs(owner) or not everOpened then
  return {}
end
local t = openTable(2, 't:' .. NAME, recorded, false, false, ARGV[4] ~= '')
local found, cursor = scanKey('HSCAN', t.index, CURSOR)
local ids = {}
for i = 1, t.metadata and #found / 2 or 0 do
  ids[i] = found[2 * i - 1]
end
return { tonumber(edition or 0), cursor, found, readMetadata(t, ids, #ids) }
