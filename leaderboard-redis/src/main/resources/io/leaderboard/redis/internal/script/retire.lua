-- Runs one step of clearing a shard whose members have moved. It keeps what refuses late callers, and the writers' records,
-- so that a batch that is sent again still gets its first reply.
-- KEYS: state; the other keys to remove
-- ARGV: owner, cursor
-- Reply: the next cursor, or ''
-- Needs: STATE, call, isOurs, scanKey, stateOrNothing
--#include index-scan
local owner, status = stateOrNothing('owner', 'status')
if not isOurs(owner) or status ~= 'moved' then
  return { '' }
end
call('UNLINK', unpack(KEYS, 2))
local found, cursor = scanKey('HSCAN', STATE, ARGV[2])
for i = 1, #found, 2 do
  local name = found[i]
  if name ~= 'owner' and name ~= 'status' and name ~= 'version' and string.sub(name, 1, 2) ~= 'w:' then
    call('HDEL', STATE, name)
  end
end
return { cursor }
