-- Fragment: the start of the script that applies one batch of writes exactly once. Either all of the writes carry a
-- score, or none does. This file replies to a repeated batch and opens the tables. `sums` or `write` does the rest.
-- KEYS: state; the list of tables; each table's keys; events, if any write has an event id
-- ARGV: owner, zero score, writer's field, header, a kind byte a write followed by a byte for each sampled write's number,
--       a value a write, a digest a write or '', the board's milliseconds, each table's size field and floor field,
--       each write's id
-- Reply: status, server's milliseconds, and for DONE a code byte a write followed by the earlier state of each
--        member that had one in the first table. AGAIN means that the call moved a window on instead.
-- Needs: OWNER, STATE, call, inspect, openTable, serverMicros
local WRITER, KINDS, VALUES, DIGESTS, BOARD_MILLIS, NAMES_AT = ARGV[3], ARGV[5], ARGV[6], ARGV[7], ARGV[8], 9
local SEQUENCE, EXPIRES_AT, RETENTION, CAP, MOST_ORDERED, AGGREGATION, DENSE, ONLY_SUMS, TABLES, tableAt =
  struct.unpack('>dddddBBBB', ARGV[4])
local IDS_AT = NAMES_AT + 2 * TABLES
local DONE, NOT_OPEN, OUTDATED, AGAIN, OUT_OF_STEP = 0, 1, 2, 3, 4
local APPLIED, UNCHANGED, DUPLICATE, BANNED, OVERFLOW, CLOSED, WAS_RANKED = 0, 1, 2, 3, 4, 5, 16
local NO_FLOOR = -2 ^ 51

local micros = serverMicros()
local now = math.floor(micros / 1000)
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

local ids, sampled = { unpack(ARGV, IDS_AT) }, {}
for at = #ids + 1, #KINDS do
  sampled[ids[string.byte(KINDS, at)]] = true
end
local tables, keyAt, anyClosed, anyUnlisted = {}, 3, false, false
for n = 1, TABLES do
  local order, rolls, oldest, step, t
  order, rolls, oldest, step, tableAt = struct.unpack('>dBdd', ARGV[4], tableAt)
  local size, viewFloor = state[5 + 2 * n], state[6 + 2 * n]
  t, keyAt = openTable(keyAt, ARGV[NAMES_AT + 2 * n - 2], size, DENSE == 1, rolls == 1 and oldest)
  t.listed, t.step = size, step
  t.closed = order < (viewFloor and tonumber(viewFloor) or NO_FLOOR)
  tables[n], anyClosed, anyUnlisted = t, anyClosed or t.closed, anyUnlisted or not size
end
if status ~= 'open' then
  return { NOT_OPEN, now }
end

-- For a batch from a log, the header also has the field of the source's mark, its expected value and its next value.
local markField, markFrom, markTo
if tableAt <= #ARGV[4] then
  markField, markFrom, markTo = struct.unpack('sss', ARGV[4], tableAt)
  if (call('HGET', STATE, markField) or '0') ~= markFrom then
    return { OUT_OF_STEP, now }
  end
end

local banned, anyBanned = {}, false
if hasBans then
  local fields = {}
  for i = 1, #ids do
    fields[i] = 'b:' .. ids[i]
  end
  for i, found in ipairs(call('HMGET', STATE, unpack(fields))) do
    banned[ids[i]], anyBanned = found, anyBanned or found
  end
end
