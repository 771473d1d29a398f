-- Creates a sealed shard, unless it exists. A shard that was never opened holds nothing, so its owner may change.
-- KEYS: state
-- ARGV: owner, token
-- Reply: the shard's status, or 'foreign'
-- Needs: OWNER, STATE, allowOnFullServer, call, inspect, isOurs
local owner, status, everOpened = unpack(inspect('HMGET', STATE, 'owner', 'status', 'version'))
if isOurs(owner) then
  return { status }
elseif everOpened then
  return { 'foreign' }
end
-- Writers may be waiting for a shard that takes over from a sealed one.
if string.find(ARGV[2], '^loading') then
  allowOnFullServer()
end
call('HSET', STATE, 'owner', OWNER, 'status', ARGV[2])
return { ARGV[2] }
