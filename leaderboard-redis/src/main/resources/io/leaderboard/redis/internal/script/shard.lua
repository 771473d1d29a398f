-- Fragment: what every script on a shard shares. KEYS[1] is the shard's state and ARGV[1] its owner.
local STATE, OWNER = KEYS[1], ARGV[1]
local call = redis.call

local function damaged(key, what) --#inline
  error('DAMAGED<key ' .. key .. ' ' .. what .. '>', 0)
end

-- Use this for the first read of a key. If the key has the wrong type, the error names it, which Redis's own does not.
local function inspect(command, key, ...)
  local reply = redis.pcall(command, key, ...)
  if type(reply) == 'table' and reply.err then
    if string.find(reply.err, 'WRONGTYPE', 1, true) then
      damaged(key, 'holds a value of the wrong type')
    end
    error(reply.err, 0)
  end
  return reply
end

local function checkSize(command, key, size, partner) --#inline
  if inspect(command, key) ~= size then
    damaged(key, 'is missing or does not match ' .. partner)
  end
end

-- An owner names a board, and after a '+' the revision of its settings. A caller that takes any revision sends '*'.
local function isSameBoard(owner) --#inline
  return owner and string.match(owner, '^[^+]*') == string.match(OWNER, '^[^+]*')
end

local function isOurs(owner)
  if owner == OWNER or not isSameBoard(owner) then
    return owner == OWNER
  end
  return string.sub(OWNER, -1) == '*' or error('CHANGED<shard>', 0)
end

-- Treats a state of the wrong type as absent, because deleting must work on a damaged shard too.
local function stateOrNothing(...)
  if call('TYPE', STATE).ok == 'hash' then
    return unpack(call('HMGET', STATE, ...))
  end
  return false
end

-- Formats an integer. Lua's own conversion keeps only 14 digits, and some servers write round numbers with an exponent.
local function whole(number) --#inline
  return string.format('%d', number)
end

-- Redis checks maxmemory only until a script's first write, and it allows this write on a full server.
local function allowOnFullServer()
  call('HDEL', STATE, '')
end

local function serverMicros()
  local time = call('TIME')
  return time[1] * 1000000 + time[2]
end

-- A version is never below the clock, so that a version that was lost in a failover is not used again.
local function laterVersion(version, micros) --#inline
  return math.max(version + 1, micros)
end
