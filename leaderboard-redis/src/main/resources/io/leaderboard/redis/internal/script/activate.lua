-- Opens a shard that is sealed with a token, and notes that it is in use.
-- KEYS: state
-- ARGV: owner, token, the board's milliseconds, the version of the exclusions
-- Reply: 1 if the shard is open
-- Needs: STATE, allowOnFullServer, call, inspect, isOurs
local owner, status, version, written, suspensions =
  unpack(inspect('HMGET', STATE, 'owner', 'status', 'version', 'written', 'suspensions'))
if not isOurs(owner) or (status ~= ARGV[2] and status ~= 'open') then
  return { 0 }
end
if status == 'open' then
  allowOnFullServer()
end
local used = written and tonumber(written) > tonumber(ARGV[3]) and written or ARGV[3]
call('HSET', STATE, 'status', 'open', 'version', version or '0', 'written', used)
if not version then
  call('HSET', STATE, 'born:' .. ARGV[2], '1')
end
if tonumber(ARGV[4]) > tonumber(suspensions or 0) then
  call('HSET', STATE, 'suspensions', ARGV[4])
end
return { 1 }
