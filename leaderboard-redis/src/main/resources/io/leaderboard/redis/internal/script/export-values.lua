-- Reads a part that is no ranking for a copy: some of its keys, or one step of a scan.
-- KEYS: state; the hash or sorted set that has the part
-- ARGV: owner, part's name, how its fields begin, cursor, the keys if it is no scan
-- Reply: 0, or -1 for a table that does not exist; the next cursor, the keys, their values or '', a table's size, 1 if the
--        step began at the start, and the server's milliseconds
-- Needs: STATE, checkSize, inspect, isOurs, scanKey, serverMicros
--#include index-scan
local PART, PREFIX, FIRST_KEY = ARGV[2], ARGV[3], 5
local SORTED = PART == '#events' or PART == '#logged_members'
local owner, size = unpack(inspect('HMGET', STATE, 'owner', 't:' .. PART))
if not isOurs(owner) then
  return { -1, '', {}, {}, 0, 1, 0 }
elseif size then
  checkSize('HLEN', KEYS[2], tonumber(size), STATE)
end

local keys, values, cursor, fromStart = { unpack(ARGV, FIRST_KEY) }, {}, '', true
for i = 1, #keys do
  values[i] = inspect(SORTED and 'ZSCORE' or 'HGET', KEYS[2], PREFIX .. keys[i]) or ''
end
if not keys[1] then
  local found
  found, cursor, fromStart = scanKey(SORTED and 'ZSCAN' or 'HSCAN', KEYS[2], ARGV[4], nil, PREFIX .. '*')
  for i = 1, #found / 2 do
    keys[i], values[i] = string.sub(found[2 * i - 1], #PREFIX + 1), found[2 * i]
  end
end
return { size and 0 or -1, cursor, keys, values, tonumber(size or 0), fromStart and 1 or 0, math.floor(serverMicros() / 1000) }
