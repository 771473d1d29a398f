-- Fragment: the start of the script that applies one batch of writes exactly once. Either all of the writes carry a
-- score, or none does. This file replies to a repeated batch and opens the tables. `sums` or `write` does the rest.
-- KEYS: state; the list of tables; each table's keys; events, if any write has an event id;
--       `changed`, during a copy
-- ARGV: owner, zero score, writer's field, header, a kind byte a write followed by a byte for each sampled write's number,
--       a value a write, a digest a write or '', the board's milliseconds or '', each table's size field and floor field,
--       each write's id, and on a board with metadata each write's metadata or ''
-- Reply: status, server's milliseconds, and for DONE a code byte a write followed by the earlier state of each
--        member that had one in the first table, and then the shard's version. AGAIN means that the call moved a window on instead.
--        BEHIND, followed by the version, means that the shard lacks a version or a batch that the caller has seen there.
--        NOT_OPEN is followed by the shard's version of the exclusions if that is newer than the caller's.
-- Needs: OWNER, STATE, call, inspect, isSameBoard, openTable, serverMicros
local WRITER, KINDS, VALUES, DIGESTS, BOARD_MILLIS = ARGV[3], ARGV[5], ARGV[6], ARGV[7], ARGV[8]
local SEQUENCE, EXPIRES_AT, RETENTION, CAP, MOST_ORDERED, SUSPENSIONS, AGGREGATION, OPTIONS, ONLY_SUMS, TABLES, tableAt =
  struct.unpack('>ddddddBBBB', ARGV[4], 17)
local DONE, AGAIN = 0, 3
local APPLIED, UNCHANGED, DUPLICATE, BANNED, OVERFLOW, CLOSED, NO_ATTEMPTS, SUSPENDED, WAS_RANKED = 0, 1, 2, 3, 4, 5, 6, 7, 16

local micros = serverMicros()
local now = math.floor(micros / 1000)
local version, eventsUntil, record, suspensions, METADATA_AT, ids, markField, markTo
local tables, sampled, banned, attempts, keyAt, anyClosed, anyUnlisted, anyBanned = {}, {}, {}, false, 3, false, false, false

-- Lua allows 200 locals at a time, so those that no later file needs end with this block.
do
  local NAMES_AT, IDS_AT = 9, 9 + 2 * TABLES
  local NOT_OPEN, OUTDATED, OUT_OF_STEP, BEHIND = 1, 2, 4, 5
  local WINDOW, TOTAL, ATTEMPTS = 1, 2, 3
  local DENSE, WITH_METADATA = OPTIONS % 2 == 1, OPTIONS >= 2
  local NO_FLOOR = -2 ^ 51

  local state = inspect('HMGET', STATE, 'owner', 'status', 'version', 'bans', 'eventsUntil', WRITER, 'suspensions',
    unpack(ARGV, NAMES_AT, IDS_AT - 1))
  local owner, status, hasBans = state[1], state[2], state[4]
  version, eventsUntil, record, suspensions = state[3], unpack(state, 5, 7)
  if owner and owner ~= OWNER and not isSameBoard(owner) then
    return { NOT_OPEN, now }
  end
  local last = record and struct.unpack('>d', record) or 0
  if record then
    if last >= SEQUENCE then
      return last == SEQUENCE and { DONE, now, string.sub(record, 17), tonumber(version) } or { OUTDATED, now }
    end
  elseif now > EXPIRES_AT then
    return { OUTDATED, now }
  end
  -- This comes after the record, so that a batch that was applied before a change of settings gets its reply after it.
  if owner and owner ~= OWNER then
    return { NOT_OPEN, now }
  end
  suspensions = tonumber(suspensions or 0)
  if suspensions > SUSPENSIONS then
    return { NOT_OPEN, now, suspensions }
  end

  METADATA_AT = WITH_METADATA and (IDS_AT + #ARGV + 1) / 2 or #ARGV + 1
  ids = { unpack(ARGV, IDS_AT, METADATA_AT - 1) }
  for at = #ids + 1, #KINDS do
    sampled[ids[string.byte(KINDS, at)]] = true
  end
  for n = 1, TABLES do
    -- `number` is a window's oldest step, or the limit of a table of attempts.
    local order, role, number, step, t
    order, role, number, step, tableAt = struct.unpack('>dBdd', ARGV[4], tableAt)
    local field, size, viewFloor = ARGV[NAMES_AT + 2 * n - 2], state[6 + 2 * n], state[7 + 2 * n]
    if role == ATTEMPTS then
      t, keyAt = { counts = KEYS[keyAt], field = field, limit = number }, keyAt + 1
      attempts = t
    else
      t, keyAt = openTable(keyAt, field, size, DENSE, role == WINDOW and number, WITH_METADATA)
      tables[n], t.step, t.total = t, step, role == TOTAL
    end
    t.listed, t.closed = size, order < (viewFloor and tonumber(viewFloor) or NO_FLOOR)
    anyClosed, anyUnlisted = anyClosed or t.closed, anyUnlisted or not size
  end
  TABLES = #tables
  if status ~= 'open' then
    return { NOT_OPEN, now }
  end
  local leastVersion, leastSequence = struct.unpack('>dd', ARGV[4])
  if tonumber(version) < leastVersion or last < leastSequence then
    return { BEHIND, now, tonumber(version) }
  end

  -- For a batch from a log, the header also has the field of the source's mark, its expected value and its next value.
  local markFrom
  if tableAt <= #ARGV[4] then
    markField, markFrom, markTo = struct.unpack('sss', ARGV[4], tableAt)
    if (call('HGET', STATE, markField) or '0') ~= markFrom then
      return { OUT_OF_STEP, now }
    end
  end

  if hasBans then
    local fields = {}
    for i = 1, #ids do
      fields[i] = 'b:' .. ids[i]
    end
    for i, found in ipairs(call('HMGET', STATE, unpack(fields))) do
      banned[ids[i]], anyBanned = found, anyBanned or found
    end
  end
end
