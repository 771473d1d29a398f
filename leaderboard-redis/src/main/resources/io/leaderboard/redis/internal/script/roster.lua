-- Reads or changes a roster: a sorted set whose members are a key, a space and a value, all with score 0. The key 'v' has the
-- roster's version, and each writer's key the version after its last change.
-- KEYS: the roster
-- ARGV: 'drop' | the mode, the writer's key, the least version, the least version of the writer, and how long a writer's key stays;
--       for 'read' the first key, the limit and the prefixes; for 'grow' and 'change' each edit's kind, key and value
-- Reply: the status, the version, and for 'read' the members with line feeds between them
-- Needs: call, inspect, laterVersion, serverMicros, whole
local ROSTER, MODE, WRITER = KEYS[1], ARGV[1], ARGV[2]
if MODE == 'drop' then
  call('UNLINK', ROSTER)
  return {}
end

-- '!' is the character after the space.
local function valueOf(key)
  local found = inspect('ZRANGEBYLEX', ROSTER, '[' .. key .. ' ', '(' .. key .. '!', 'LIMIT', '0', '1')[1]
  return found and string.sub(found, #key + 2) or ''
end

local function put(key, value)
  local old = valueOf(key)
  if old ~= value then
    call('ZADD', ROSTER, '0', key .. ' ' .. value)
    if old ~= '' then
      call('ZREM', ROSTER, key .. ' ' .. old)
    end
  end
end

local version, written = tonumber(valueOf('v')) or 0, tonumber(ARGV[4])
if version < tonumber(ARGV[3]) or (written > 0 and written >= version - ARGV[5] and (tonumber(valueOf(WRITER)) or 0) < written) then
  return { 'BEHIND', version }
end

if MODE == 'read' then
  local FROM, left, parts = ARGV[6], tonumber(ARGV[7]), {}
  for i = 8, #ARGV do
    -- The caller leaves out the prefixes that lie wholly before the first key.
    local first = string.sub(FROM, 1, #ARGV[i]) == ARGV[i] and FROM or ARGV[i]
    local found = call('ZRANGEBYLEX', ROSTER, '[' .. first, '(' .. ARGV[i] .. '\255', 'LIMIT', '0', whole(left))
    parts[#parts + 1], left = found[1] and table.concat(found, '\n'), left - #found
    if left == 0 then
      break
    end
  end
  return { 'DONE', version, table.concat(parts, '\n') }
end

for i = 6, #ARGV, 3 do
  local kind, key, value = ARGV[i], ARGV[i + 1], ARGV[i + 2]
  if kind == 'EXPECT' and valueOf(key) ~= value then
    return { 'CHANGED', version }
  elseif kind == 'LIMIT' and call('ZLEXCOUNT', ROSTER, '[' .. key, '(' .. key .. '\255') > tonumber(value) then
    return { 'FULL', version }
  end
end
if MODE == 'change' then
  -- Redis allows this write on a full server, and then the next ones.
  call('ZREM', ROSTER, '')
end
version = laterVersion(version, serverMicros())
put('v', whole(version))
put(WRITER, whole(version))
for i = 6, #ARGV, 3 do
  if ARGV[i] == 'PUT' then
    put(ARGV[i + 1], ARGV[i + 2])
  elseif ARGV[i] == 'REMOVE' then
    call('ZREM', ROSTER, ARGV[i + 1] .. ' ' .. ARGV[i + 2])
  end
end
return { 'DONE', version }
