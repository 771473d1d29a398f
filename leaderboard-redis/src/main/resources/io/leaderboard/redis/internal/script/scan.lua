-- Scans one step of the members of a table with an exact top.
-- KEYS: state; the table's keys
-- ARGV: owner, zero score, table's name, '', '', cursor
-- Reply: nothing if the shard does not exist for this owner; else edition, the next cursor, and ids and states in turn
-- Needs: OWNER, STATE, inspect, openTable, scanIndex
local NAME, CURSOR = ARGV[3], ARGV[6]
local owner, everOpened, recorded, edition =
  unpack(inspect('HMGET', STATE, 'owner', 'version', 't:' .. NAME, 'e:' .. NAME))
if owner ~= OWNER or not everOpened then
  return {}
end
local found, cursor = scanIndex(openTable(2, 't:' .. NAME, recorded), CURSOR)
return { tonumber(edition or 0), cursor, found }
