-- Reads or changes one user's friends.
-- KEYS: the set
-- ARGV: 'add', the set's greatest size, ids | 'remove', ids | 'clear' | 'scan', cursor
-- Reply: for 'scan', the next cursor and a list of ids; otherwise 1, or 0 if the ids do not fit
-- Needs: call, inspect, scanReply
--#include index-scan
local SET, MODE = KEYS[1], ARGV[1]
if MODE == 'scan' then
  inspect('SCARD', SET)
  return scanReply('SSCAN', SET, ARGV[2], '1000')
elseif MODE == 'clear' then
  call('UNLINK', SET)
elseif MODE == 'remove' then
  inspect('SREM', SET, unpack(ARGV, 2))
else
  local size = inspect('SCARD', SET)
  for _, present in ipairs(call('SMISMEMBER', SET, unpack(ARGV, 3))) do
    size = size + 1 - present
  end
  if size > tonumber(ARGV[2]) then
    return { 0 }
  end
  call('SADD', SET, unpack(ARGV, 3))
end
return { 1 }
