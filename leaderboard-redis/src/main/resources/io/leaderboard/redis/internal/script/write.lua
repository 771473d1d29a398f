-- Fragment: applies any batch that `batch` has opened.
-- Needs: AGAIN, AGGREGATION, APPLIED, BANNED, BOARD_MILLIS, CAP, CLOSED, DIGESTS, DONE, DUPLICATE, KINDS, LAST_KEY
-- Needs: METADATA_AT, NO_ATTEMPTS, OVERFLOW, RETENTION, SEQUENCE, STATE, SUSPENDED, SUSPENSIONS, TABLES, UNCHANGED
-- Needs: VALUES, VALUE_BYTES, WAS_RANKED, WRITER, addDecaying, allowOnFullServer, anyClosed, anyUnlisted, attempts
-- Needs: banned, call, change, commitRoll, currentStep, describe, differs, eventsUntil, expireMembers, flush
-- Needs: flushWindow, forgetAttempts, forgetInEdges, forgetSteps, hasSameScore, ids, inspect, isBetter, keyAt
-- Needs: loadAttempts, loadEvents, loadMembers, loadWindow, markField, markTo, micros, moveTotal, nextVersion
-- Needs: loadRow, noteChanged, now, place, placeStep, planFlush, pruneEvents, pruneWriters, putStep, record
-- Needs: reinstate, stateOf, storeAttempts, storeSuspended, sum, sumStep, suspend, suspendedRows, suspensions
-- Needs: noteRejections, swapSuspended, tables, takeOffTotals, useAttempt, version, whole
local SUM, BEST, DECAYING_SUM = 0, 1, 3
local SUBMIT, PUT, PUT_ZEROS, PUT_IF_ABSENT, COPY, MERGE = 0, 2, 3, 4, 5, 6
local REMOVE, BAN, UNBAN, EVICT, ERASE, SUSPEND, REINSTATE = 7, 8, 9, 10, 11, 12, 13
local HAS_EVENT, IS_REFUSED, IS_BANNED, IS_FINAL = 16, 32, 64, 128

local TABLE_LIST = KEYS[2]
if anyUnlisted then
  inspect('SCARD', TABLE_LIST)
end
for n = 1, TABLES do
  local t = tables[n]
  loadMembers(t, ids)
  if t.steps then
    loadWindow(t, ids, t.step)
  end
  if t.behind > 0 and not expireMembers(t, ids) then
    commitRoll(t, version, micros)
    return { AGAIN, now }
  end
end
if attempts then
  loadAttempts(attempts, ids)
end
local EVENTS = keyAt <= LAST_KEY and KEYS[keyAt]
local digests, counted
if EVENTS then
  digests, counted = loadEvents(EVENTS, DIGESTS, eventsUntil, now)
end
local bansChanged, erased = {}, {}

-- Returns the member's next state, or nil on overflow.
local function combine(kind, current, at)
  if kind == SUBMIT and AGGREGATION == SUM then
    return sum(current, VALUES, at)
  elseif kind == SUBMIT and AGGREGATION == DECAYING_SUM then
    return sum(current, VALUES, at, addDecaying)
  elseif not current or kind == PUT then
    return place(VALUES, at)
  elseif kind == SUBMIT and AGGREGATION == BEST then
    return isBetter(VALUES, at, current) and place(VALUES, at) or current
  end
  return (kind == PUT_IF_ABSENT or hasSameScore(VALUES, at, current)) and current or place(VALUES, at)
end

-- Gives a member the write's metadata if that is due, and returns whether this changes it. Under BEST, metadata belongs to
-- the best submission. Otherwise it stays until a write brings other metadata.
local function noteMetadata(t, id, kind, given, current, moved)
  local ofBest = AGGREGATION == BEST
  if current and not (ofBest and moved)
      and (given == '' or kind == PUT_IF_ABSENT or (ofBest and kind == SUBMIT)) then
    return false
  elseif current and given == (t.texts[id] or call('HGET', t.metadata, id) or '') then
    return false
  end
  t.texts[id] = given
  return true
end

local currents, nexts, steps = {}, {}, {}
local function score(kind, id, at, metadata)
  local moved = false
  for n = 1, TABLES do
    local t = tables[n]
    currents[n] = stateOf(t, id)
    if t.total then
      nexts[n] = currents[n]
      if moved then
        nexts[n] = moveTotal(currents[n], currents[1], nexts[1], VALUES, at)
      end
    else
      nexts[n] = combine(kind, currents[n], at)
    end
    steps[n] = t.steps and (kind ~= SUBMIT and placeStep(VALUES, at) or sumStep(currentStep(t, id), VALUES, at))
    if (not nexts[n] and (moved or not t.total)) or (t.steps and not steps[n]) then
      return OVERFLOW
    end
    moved = moved or differs(currents[1], nexts[1])
  end
  local applied = moved
  for n = 1, TABLES do
    local t = tables[n]
    if steps[n] and (kind == SUBMIT or kind == PUT or nexts[n] ~= currents[n]) then
      if kind ~= SUBMIT then
        forgetSteps(t, id)
      end
      putStep(t, id, steps[n])
    end
    change(t, id, currents[n], nexts[n])
    -- A total takes metadata only from a write that has changed the first table.
    if metadata and nexts[n] and (applied or not t.total)
        and noteMetadata(t, id, kind, metadata, currents[n], (t.total and moved) or differs(currents[n], nexts[n])) then
      applied = applied or n == 1
    end
  end
  return applied and APPLIED or UNCHANGED
end

local function withdraw(kind, id, isBanned)
  local ranked, keepsTotals = false, kind == REMOVE and TABLES > 1 and tables[TABLES].total
  if keepsTotals and not takeOffTotals(id) then
    return UNCHANGED
  end
  for n = 1, (kind == UNBAN or (kind == EVICT and not isBanned)) and 0 or TABLES do
    local t = tables[n]
    if kind == EVICT then
      swapSuspended(t, id)
    end
    local current = not (t.closed or (keepsTotals and t.total)) and stateOf(t, id)
    if current then
      ranked = true
      change(t, id, current, false)
      if t.steps then
        forgetSteps(t, id)
      end
    end
  end
  if kind == ERASE then
    erased[id], suspendedRows[id] = true, ''
    banned[id], bansChanged[id] = false, true
    if attempts then
      forgetAttempts(attempts, id)
    end
  end
  if kind == REMOVE or kind == EVICT or kind == ERASE then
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
  local digest, refused = kinds[i] % IS_REFUSED >= HAS_EVENT and digests[i], kinds[i] % IS_BANNED >= IS_REFUSED
  -- A partition stores only its own bans. The caller knows those of the whole board. No ban reaches a final period.
  local isBanned = kinds[i] < IS_FINAL and (banned[id] or kinds[i] >= IS_BANNED)
  local previous = TABLES > 0 and stateOf(tables[1], id)
  local code
  if kind >= SUSPEND then
    code = refused and UNCHANGED or APPLIED
    if not refused then
      (kind == REINSTATE and reinstate or suspend)(id, isBanned)
    end
  elseif kind >= REMOVE then
    code = refused and UNCHANGED or withdraw(kind, id, isBanned)
  elseif digest and counted[digest] then
    code = DUPLICATE
  elseif isBanned then
    code = BANNED
  elseif (kind >= COPY or kind == PUT_ZEROS) and not anyClosed then
    if refused then reinstate(id) end
    code = loadRow(id, (i - 1) * VALUE_BYTES + 1, ARGV[METADATA_AT + i - 1], kind == MERGE, kind == PUT_ZEROS)
    if refused then suspend(id) end
  elseif refused then
    code = SUSPENDED
  elseif anyClosed then
    code = CLOSED
  elseif attempts and attempts.used[id] >= attempts.limit then
    code = NO_ATTEMPTS
  else
    code = score(kind, id, (i - 1) * VALUE_BYTES + 1, ARGV[METADATA_AT + i - 1])
    if attempts and code <= UNCHANGED then
      useAttempt(attempts, id)
    end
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

local fields, changed = { WRITER, struct.pack('>dd', SEQUENCE, now) .. reply }, {}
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
if BOARD_MILLIS ~= '' then
  setField('written', BOARD_MILLIS)
end
if SUSPENSIONS > suspensions then
  setField('suspensions', whole(SUSPENSIONS))
end
if changed[1] then
  version = nextVersion(version, micros)
  setField('version', version)
end
if newEvents[1] and now + RETENTION > tonumber(eventsUntil or 0) then
  setField('eventsUntil', expiry)
end
if markField then
  setField(markField, markTo)
  noteRejections(codes, setField)
end

-- All writes to Redis follow. Only the first can fail, and only on a full server.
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
  if tables[n].record and next(erased) then
    forgetInEdges(tables[n], erased)
  end
  noteChanged(string.sub(tables[n].field, 3), ids)
end
if attempts then
  storeAttempts(attempts, TABLE_LIST)
  noteChanged(string.sub(attempts.field, 3), ids)
end
for id in pairs(bansChanged) do
  if banned[id] then
    call('HSET', STATE, 'bans', '1', 'b:' .. id, '1')
  else
    call('HDEL', STATE, 'b:' .. id)
  end
  noteChanged('#bans', { id })
end
storeSuspended()
if markField then
  local source = { string.sub(markField, 3) }
  noteChanged('#marks', source)
  noteChanged('#rejections', source)
end
if newEvents[1] then
  call('ZADD', EVENTS, unpack(newEvents))
  pruneEvents(EVENTS, now, 2 * #newEvents)
  noteChanged('#events', digests)
end
if not record then
  pruneWriters(now)
end
return { DONE, now, reply, tonumber(version) }
