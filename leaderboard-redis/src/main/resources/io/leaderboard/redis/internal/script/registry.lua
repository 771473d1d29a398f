-- Reads or changes a list: a sorted set whose members are a key, a space and a value, all with score 0.
-- KEYS: the list; its second key, if the caller knows that it has moved there
-- ARGV: 'get', key | 'set' or 'add', key, the expected member or '', the new member or '', 'even when full' or ''
--       | 'list', the key to start after or '', prefix, limit | 'release'
-- Reply: the members found; for 'set', as they are afterwards, and for 'add', as they were before
-- Needs: call, inspect
local LIST, MODE, KEY = KEYS[1], ARGV[1], ARGV[2]

-- A string in the list's place says that the list is at its second key.
local hasMoved = call('TYPE', LIST).ok == 'string' and call('GET', LIST) == 'moved'
if MODE == 'release' then
  if hasMoved then
    call('DEL', LIST)
  end
  return {}
elseif hasMoved then
  LIST = KEYS[2] or error('CHANGED<list>', 0)
end

-- '!' is the character after the space.
if MODE == 'list' then
  local from = KEY == '' and ARGV[3] or KEY .. '!'
  return inspect('ZRANGEBYLEX', LIST, '[' .. from, '(' .. ARGV[3] .. '\255', 'LIMIT', '0', ARGV[4])
end
local found = inspect('ZRANGEBYLEX', LIST, '[' .. KEY .. ' ', '(' .. KEY .. '!', 'LIMIT', '0', '1')
local expected, new = ARGV[3], ARGV[4]
if MODE == 'get' or (found[1] or '') ~= expected or expected == new then
  return found
end
if ARGV[5] ~= '' then
  -- Redis allows this write on a full server, and then the next ones. So a board can be deleted even there.
  call('ZREM', LIST, '')
end
if new ~= '' then
  call('ZADD', LIST, '0', new)
end
if expected ~= '' then
  call('ZREM', LIST, expected)
end
return MODE == 'set' and new ~= '' and { new } or {}
