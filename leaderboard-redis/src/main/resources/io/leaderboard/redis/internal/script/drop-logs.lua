-- Forgets all logs of submissions if their keys do not agree.
-- KEYS: state; those of `member-log`
-- ARGV: owner
-- Reply: nothing
-- Needs: STATE, call, inspect, isOurs
local owner, logged = unpack(inspect('HMGET', STATE, 'owner', 'logged'))
local members, fields = redis.pcall('ZCARD', KEYS[3]), redis.pcall('HLEN', KEYS[2])
if isOurs(owner) and (members ~= tonumber(logged or 0) or type(fields) ~= 'number' or (fields > 0) ~= (members > 0)) then
  call('HDEL', STATE, 'logged')
  call('UNLINK', KEYS[2], KEYS[3])
end
return {}
