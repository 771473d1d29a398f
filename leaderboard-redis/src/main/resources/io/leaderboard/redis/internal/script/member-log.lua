-- Fragment: members' logs of submissions. In the hash, a member's id and the byte 255 name the head of its log, and with a number after them
-- an entry. A head has the numbers of the first entry, of the next, and of the first that is not sealed; the bytes of all entries; and a time
-- that tells it from earlier heads. The sorted set scores each member by a time no later than the arrival of its oldest entry.
-- KEYS: from `keyAt` on, the hash and the sorted set
-- Needs: Log, STATE, call, checkSize, damaged, inspect, keyAt, noteChanged, whole
--#include tracking
local LOGS, LOGGED, LOG_HEAD = KEYS[keyAt], KEYS[keyAt + 1], '>I6I6I6I4d'
local loggedMembers = tonumber(call('HGET', STATE, 'logged') or 0)
keyAt = keyAt + 2
checkSize('ZCARD', LOGGED, loggedMembers, STATE)
if (inspect('HLEN', LOGS) > 0) ~= (loggedMembers > 0) then
  damaged(LOGS, 'is missing or does not match ' .. LOGGED)
end

local function entryField(log, number)
  return log.field .. struct.pack('>I6', number)
end

-- The caller adds entries to `added`, and raises `keptFrom` to drop old ones.
local function loadLog(id)
  local field = id .. '\255'
  local log = { id = id, field = field, head = call('HGET', LOGS, field), first = 0, next = 0, sealed = 0, bytes = 0, added = {},
    keptFrom = false }
  if log.head then
    log.first, log.next, log.sealed, log.bytes = struct.unpack(LOG_HEAD, log.head)
  end
  return log
end

local function arrivalOf(log, number)
  return (struct.unpack('>d', call('HGET', LOGS, entryField(log, number))))
end

-- Takes the added entries in, and returns the fields of the stored ones that must go.
local function trimLog(log)
  local stored, gone = log.next, {}
  for _, entry in ipairs(log.added) do
    log.next, log.bytes = log.next + 1, log.bytes + #entry
  end
  while log.first < (log.keptFrom or 0) or log.next - log.first > Log.MAX_ENTRIES
      or (log.bytes > Log.MAX_BYTES and log.next - log.first > 1) do
    local field = log.first < stored and entryField(log, log.first) or nil
    log.bytes = log.bytes - (field and call('HSTRLEN', LOGS, field) or #log.added[log.first - stored + 1])
    gone[#gone + 1], log.first = field, log.first + 1
  end
  return gone
end

-- Adds before it removes, because an emptied key cannot be used again while its slot migrates.
local function storeLog(log, micros)
  local gone = trimLog(log)
  local changed, isLeft = { log.field }, log.next > log.first
  local fields = { log.field, struct.pack(LOG_HEAD, log.first, log.next, log.sealed, log.bytes, micros) }
  for number = math.max(log.first, log.next - #log.added), log.next - 1 do
    local n, field = #fields, entryField(log, number)
    fields[n + 1], fields[n + 2], changed[#changed + 1] = field, log.added[number - log.next + #log.added + 1], field
  end
  if isLeft then
    call('HSET', LOGS, unpack(fields))
  elseif log.head then
    gone[#gone + 1] = log.field
  end
  if gone[1] then
    call('HDEL', LOGS, unpack(gone))
  end
  -- Together, these can be more arguments than some servers take.
  noteChanged('#submissions', gone)
  noteChanged('#submissions', changed)
  if isLeft and (log.keptFrom or not log.head) then
    loggedMembers = loggedMembers + call('ZADD', LOGGED, whole(arrivalOf(log, log.first)), log.id)
  elseif not isLeft and log.head then
    loggedMembers = loggedMembers - call('ZREM', LOGGED, log.id)
  else
    return
  end
  call('HSET', STATE, 'logged', whole(loggedMembers))
  noteChanged('#logged_members', { log.id })
end
