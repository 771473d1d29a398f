-- Fragment: runs the function `script`, which is defined before this file, and makes sure that the call writes
-- something. WAIT waits only for its connection's last write, so it would prove nothing after a call that changed
-- nothing. The extra writes leave the first key as it is, and need no permission that the other scripts do not need.
-- Needs: script
local KEY, MARK = KEYS[1], '\255'
local existed = redis.call('EXISTS', KEY) == 1
local reply = script()
local kind = redis.call('TYPE', KEY).ok
if existed ~= (kind ~= 'none') then
  return reply
end

-- Runs a write that changes nothing. Redis allows it on a full server, and then the next ones.
local function mayWrite(...)
  local result = redis.pcall(...)
  local failure = type(result) == 'table' and result.err
  -- A user that may not write cannot act on what it reads.
  if failure and not (string.find(failure, "can't run") or string.find(failure, 'permission') or string.find(failure, 'ACL')) then
    error(result, 0)
  end
  return not failure
end

local function addAndRemove(remove, member, add, ...)
  if mayWrite(remove, KEY, member) then
    redis.call(add, KEY, ...)
    redis.call(remove, KEY, member)
  end
end

if kind == 'hash' then
  addAndRemove('HDEL', MARK, 'HSET', MARK, '')
elseif kind == 'zset' then
  addAndRemove('ZREM', MARK, 'ZADD', '0', MARK)
elseif kind == 'set' then
  -- Any other member than a number would take the compact encoding from a set of numbers.
  local number = -1
  while redis.call('SISMEMBER', KEY, tostring(number)) == 1 do
    number = number - 1
  end
  addAndRemove('SREM', tostring(number), 'SADD', tostring(number))
elseif kind == 'string' and mayWrite('RENAME', KEY, KEY) then
  redis.call('SET', KEY, redis.call('GET', KEY), 'KEEPTTL')
elseif kind == 'none' and mayWrite('DEL', KEY) then
  redis.call('SET', KEY, '')
  redis.call('DEL', KEY)
end
return reply
