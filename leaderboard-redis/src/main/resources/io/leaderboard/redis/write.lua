-- Applies one batch of writes, once. All of them score, or none does.
-- KEYS: state; the list of tables; each table's keys; events, if any write has an event id
-- ARGV: owner, zero score, writer's field, header, a kind byte a write, a value a write, a digest a write or '',
--       each table's size field and floor field, each write's id
-- Reply: status, server's milliseconds, and for DONE a code byte a write followed by the earlier state of each
--        member that had one in the first table. AGAIN means that the call moved a window on instead.
local WRITER, KINDS, VALUES, DIGESTS, NAMES_AT = ARGV[3], ARGV[5], ARGV[6], ARGV[7], 8
local SEQUENCE, EXPIRES_AT, BOARD_MILLIS, RETENTION, CAP, AGGREGATION, DENSE, TABLES, tableAt =
  struct.unpack('>dddddBBB', ARGV[4])
local DONE, NOT_OPEN, OUTDATED, AGAIN = 0, 1, 2, 3
local SUM, BEST = 0, 1
local SUBMIT, PUT, PUT_ZEROS, PUT_IF_ABSENT, REMOVE, BAN, UNBAN, EVICT, HAS_EVENT = 0, 2, 3, 4, 5, 6, 7, 8, 16
local APPLIED, UNCHANGED, DUPLICATE, BANNED, OVERFLOW, CLOSED, WAS_RANKED = 0, 1, 2, 3, 4, 5, 16
local NO_FLOOR = -2 ^ 51

local micros = serverMicros()
local now = math.floor(micros / 1000)
local IDS_AT = NAMES_AT + 2 * TABLES
local state = inspect('HMGET', STATE, 'owner', 'status', 'version', 'bans', 'eventsUntil', WRITER,
  unpack(ARGV, NAMES_AT, IDS_AT - 1))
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

local ids = { unpack(ARGV, IDS_AT) }
local tables, keyAt, anyClosed, anyUnlisted = {}, 3, false, false
for n = 1, TABLES do
  local order, rolls, oldest, step, t
  order, rolls, oldest, step, tableAt = struct.unpack('>dBdd', ARGV[4], tableAt)
  local size, floor = state[5 + 2 * n], state[6 + 2 * n]
  t, keyAt = openTable(keyAt, DENSE == 1, size, rolls == 1 and oldest)
  t.field, t.listed, t.closed = ARGV[NAMES_AT + 2 * n - 2], size, order < (floor and tonumber(floor) or NO_FLOOR)
  tables[n], anyClosed, anyUnlisted = t, anyClosed or t.closed, anyUnlisted or not size
  loadMembers(t, ids)
  if t.steps then
    loadWindow(t, ids, step)
  end
end
if status ~= 'open' then
  return { NOT_OPEN, now }
end
local TABLE_LIST = KEYS[2]
if anyUnlisted then
  inspect('SCARD', TABLE_LIST)
end
for n = 1, TABLES do
  local t = tables[n]
  if t.behind > 0 and not expireMembers(t, ids) then
    commitRoll(t, version, micros)
    return { AGAIN, now }
  end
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

local currents, nexts, steps = {}, {}, {}
local function score(kind, id, at)
  for n = 1, TABLES do
    local t = tables[n]
    currents[n] = stateOf(t, id)
    nexts[n] = combine(kind, currents[n], at)
    steps[n] = t.steps and (kind ~= SUBMIT and placeStep(VALUES, at) or sumStep(currentStep(t, id), VALUES, at))
    if not nexts[n] or (t.steps and not steps[n]) then
      return OVERFLOW
    end
  end
  for n = 1, TABLES do
    local t = tables[n]
    if steps[n] and (kind == SUBMIT or kind == PUT or nexts[n] ~= currents[n]) then
      if kind ~= SUBMIT then
        forgetSteps(t, id)
      end
      putStep(t, id, steps[n])
    end
    change(t, id, currents[n], nexts[n])
  end
  return differs(currents[1], nexts[1]) and APPLIED or UNCHANGED
end

local function withdraw(kind, id)
  local ranked = false
  for n = 1, (kind == UNBAN or (kind == EVICT and not banned[id])) and 0 or TABLES do
    local t = tables[n]
    local current = not t.closed and stateOf(t, id)
    if current then
      ranked = true
      change(t, id, current, false)
      if t.steps then
        forgetSteps(t, id)
      end
    end
  end
  if kind == REMOVE or kind == EVICT then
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
    code = withdraw(kind, id)
  elseif digest and counted[digest] then
    code = DUPLICATE
  elseif banned[id] then
    code = BANNED
  elseif anyClosed then
    code = CLOSED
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
    setField(tables[n].field, whole(tables[n].size))
  end
end
if changed[1] then
  setField('version', nextVersion(version, micros))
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
  if not changed[n].listed then
    call('SADD', TABLE_LIST, string.sub(changed[n].field, 3))
  end
end
for n = 1, TABLES do
  if tables[n].steps then
    flushWindow(tables[n])
  end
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
