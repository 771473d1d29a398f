-- Applies one batch of writes, once. All of them score, or none does.
-- KEYS: state; each table's keys; events, if any write has an event id
-- ARGV: owner, zero score, writer's field, header, a kind byte a write, a value a write, a digest a write or '',
--       each table's name, each write's id
-- Reply: status, server's milliseconds, and for DONE a code byte a write followed by the earlier state of each
--        member that had one in the first table
local WRITER, KINDS, VALUES, DIGESTS, NAMES_AT = ARGV[3], ARGV[5], ARGV[6], ARGV[7], 8
local SEQUENCE, EXPIRES_AT, BOARD_MILLIS, RETENTION, CAP, AGGREGATION, DENSE, TABLES = struct.unpack('>dddddBBB', ARGV[4])
local DONE, NOT_OPEN, OUTDATED = 0, 1, 2
local SUM, BEST = 0, 1
local SUBMIT, PUT, PUT_ZEROS, PUT_IF_ABSENT, REMOVE, BAN, UNBAN, HAS_EVENT = 0, 2, 3, 4, 5, 6, 7, 16
local APPLIED, UNCHANGED, DUPLICATE, BANNED, OVERFLOW, WAS_RANKED = 0, 1, 2, 3, 4, 16

local micros = serverMicros()
local now = math.floor(micros / 1000)
local sizeFields = {}
for n = 1, TABLES do
  sizeFields[n] = 't:' .. ARGV[NAMES_AT + n - 1]
end
local state = inspect('HMGET', STATE, 'owner', 'status', 'version', 'bans', 'eventsUntil', WRITER, unpack(sizeFields))
local owner, status, version, hasBans, eventsUntil, record = unpack(state, 1, 6)
if owner and owner ~= OWNER then
  return { NOT_OPEN, now }
end
if record then
  local last = struct.unpack('>d', record)
  if last >= SEQUENCE then
    return last == SEQUENCE and { DONE, now, string.sub(record, 17) } or { OUTDATED, now }
  end
elseif now > EXPIRES_AT then
  return { OUTDATED, now }
end

local ids = { unpack(ARGV, NAMES_AT + TABLES) }
local tables, keyAt = {}, 2
for n = 1, TABLES do
  tables[n], keyAt = openTable(keyAt, DENSE == 1, state[6 + n])
  loadMembers(tables[n], ids)
end
if status ~= 'open' then
  return { NOT_OPEN, now }
end
local EVENTS = KEYS[keyAt]
local digests, counted
if EVENTS then
  digests, counted = loadEvents(EVENTS, DIGESTS, eventsUntil, now)
end
local banned, bansChanged = {}, {}
if hasBans then
  local fields = {}
  for i = 1, #ids do
    fields[i] = 'b:' .. ids[i]
  end
  for i, found in ipairs(call('HMGET', STATE, unpack(fields))) do
    banned[ids[i]] = found
  end
end

-- Returns the member's next state, or nil on overflow.
local function combine(kind, current, at)
  if kind == SUBMIT and AGGREGATION == SUM then
    return sum(current, VALUES, at)
  elseif kind == PUT_ZEROS then
    return placeZeros(VALUES, at)
  elseif not current or kind == PUT then
    return place(VALUES, at)
  elseif kind == SUBMIT and AGGREGATION == BEST then
    return isBetter(VALUES, at, current) and place(VALUES, at) or current
  end
  return (kind == PUT_IF_ABSENT or hasSameScore(VALUES, at, current)) and current or place(VALUES, at)
end

local currents, nexts = {}, {}
local function score(kind, id, at)
  for n = 1, TABLES do
    currents[n] = stateOf(tables[n], id)
    nexts[n] = combine(kind, currents[n], at)
    if not nexts[n] then
      return OVERFLOW
    end
  end
  for n = 1, TABLES do
    change(tables[n], id, currents[n], nexts[n])
  end
  return differs(currents[1], nexts[1]) and APPLIED or UNCHANGED
end

local function withdraw(kind, id, ranked)
  for n = 1, kind == UNBAN and 0 or TABLES do
    change(tables[n], id, stateOf(tables[n], id), false)
  end
  if kind == REMOVE then
    return ranked and APPLIED or UNCHANGED
  elseif (kind == BAN) == (banned[id] and true or false) then
    return UNCHANGED
  end
  banned[id], bansChanged[id] = kind == BAN, true
  return APPLIED
end

local kinds = { string.byte(KINDS, 1, -1) }
local codes, reply, replied, newEvents = {}, { '' }, 1, {}
local expiry = EVENTS and whole(now + RETENTION)
for i = 1, #ids do
  local id, kind = ids[i], kinds[i] % HAS_EVENT
  local digest = kinds[i] >= HAS_EVENT and digests[i]
  local previous = TABLES > 0 and stateOf(tables[1], id)
  local code
  if kind >= REMOVE then
    code = withdraw(kind, id, previous)
  elseif digest and counted[digest] then
    code = DUPLICATE
  elseif banned[id] then
    code = BANNED
  else
    code = score(kind, id, (i - 1) * VALUE_BYTES + 1)
    if digest and code <= UNCHANGED then
      counted[digest] = true
      newEvents[#newEvents + 1] = expiry
      newEvents[#newEvents + 1] = digest
    end
  end
  if previous then
    code, replied = code + WAS_RANKED, replied + 1
    reply[replied] = describe(previous)
  end
  codes[i] = code
end
reply[1] = string.char(unpack(codes))
reply = table.concat(reply)

local fields, changed = { WRITER, struct.pack('>dd', SEQUENCE, now) .. reply, 'written', whole(BOARD_MILLIS) }, {}
local function setField(name, value)
  fields[#fields + 1] = name
  fields[#fields + 1] = value
end
for n = 1, TABLES do
  if planFlush(tables[n], CAP) then
    changed[#changed + 1] = tables[n]
    setField(sizeFields[n], whole(tables[n].size))
  end
end
if changed[1] then
  -- Never below the clock, so that a count lost in a failover is not used again.
  setField('version', whole(math.max(version + 1, micros)))
end
if newEvents[1] and now + RETENTION > tonumber(eventsUntil or 0) then
  setField('eventsUntil', expiry)
end

-- The writes. Only the first can fail, on a full server.
if kinds[1] % HAS_EVENT >= REMOVE then
  allowOnFullServer()
end
call('HSET', STATE, unpack(fields))
for n = 1, #changed do
  flush(changed[n])
end
for id in pairs(bansChanged) do
  if banned[id] then
    call('HSET', STATE, 'bans', '1', 'b:' .. id, '1')
  else
    call('HDEL', STATE, 'b:' .. id)
  end
end
if newEvents[1] then
  call('ZADD', EVENTS, unpack(newEvents))
  pruneEvents(EVENTS, now, 2 * #newEvents)
end
if not record then
  pruneWriters(now)
end
return { DONE, now, reply }
