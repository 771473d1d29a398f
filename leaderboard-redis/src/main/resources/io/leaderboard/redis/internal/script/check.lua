-- Runs one step of comparing a table's keys with each other, and on request mends what one of them proves. It does not open the
-- table as other scripts do, because that fails on a damaged one.
-- KEYS: state; ranks; index; sample; scores; due; metadata
-- ARGV: owner, table's name, 'repair' or '', the key to scan ('index', 'ranks' or 'metadata'), cursor
-- Reply: the next cursor, the ids of this step, those of them that are in the sample, and in turn an id and what is wrong with it
-- Needs: Board, Has, ORDER_RECORD, STATE, call, inspect, isAhead, isOurs, keyOf, levelOf, scanKey
--#include top-table
--#include index-scan
local RANKS, INDEX, SAMPLE, SCORES, DUE, METADATA = unpack(KEYS, 2)
local NAME, REPAIRS, SCANNED = ARGV[2], ARGV[3] ~= '', ARGV[4]
local owner, size, order = unpack(inspect('HMGET', STATE, 'owner', 't:' .. NAME, 'o:' .. NAME))
if not isOurs(owner) or not size then
  return { '', {}, {}, {} }
end
size, order = tonumber(size), Has.TOP and order
local readEdge, writeEdge = '', ''
if order then
  readEdge, writeEdge = select(3, struct.unpack(ORDER_RECORD, order))
end

-- A key can mend the other only if it has as many members as the state says.
local indexed, ordered = Has.EXACT and inspect('HLEN', INDEX), inspect('ZCARD', RANKS)
local trustsIndex = REPAIRS and indexed == size
local trustsRanks = REPAIRS and Has.EXACT and indexed < size and ordered == size
local members, inSample, faults = {}, {}, {}

local function expect(holds, id, fault, mayMend, ...)
  if not holds and mayMend then
    call(...)
  elseif not holds then
    faults[#faults + 1] = id
    faults[#faults + 1] = fault
  end
end

local function checkIndexed(id, state)
  local position = keyOf(state) .. id
  expect(not isAhead(position, readEdge) or call('ZSCORE', RANKS, position), id, 'is in the index but not in the sorted set',
    trustsIndex, 'ZADD', RANKS, '0', position)
  expect(not Has.DENSE or inspect('ZSCORE', SCORES, levelOf(state)), id, 'has a score that the set of scores lacks',
    trustsIndex, 'ZADD', SCORES, '0', levelOf(state))
  inSample[#inSample + 1] = Has.TOP and inspect('ZSCORE', SAMPLE, position) and id or nil
  return id
end

local function checkOrdered(member)
  local id = Has.EXACT and string.sub(member, Board.KEY_BYTES + 1) or member
  local state = Has.EXACT and call('HGET', INDEX, id)
  if Has.EXACT and not (state and keyOf(state) .. id == member and isAhead(member, writeEdge)) then
    if trustsRanks and not state then
      call('HSET', INDEX, id, string.sub(member, 1, Board.KEY_BYTES))
    else
      expect(false, id, 'has a place in the sorted set that the index does not give it', trustsIndex, 'ZREM', RANKS, member)
    end
  end
  expect(not Has.WINDOW or inspect('ZSCORE', DUE, id), id, 'has no steps in the window')
  return id
end

local function checkOwnerOfMetadata(id)
  expect(call(Has.EXACT and 'HGET' or 'ZSCORE', Has.EXACT and INDEX or RANKS, id), id, 'has metadata but is not ranked')
  return id
end

local key, check = unpack(({ index = { INDEX, checkIndexed }, ranks = { RANKS, checkOrdered },
  metadata = { METADATA, checkOwnerOfMetadata } })[SCANNED])
inspect(key == RANKS and 'ZCARD' or 'HLEN', key)
local found, cursor = scanKey(key == RANKS and 'ZSCAN' or 'HSCAN', key, ARGV[5])
for i = 1, #found / 2 do
  members[i] = check(found[2 * i - 1], found[2 * i])
end
if trustsIndex and order and SCANNED == 'index' and cursor == '' then
  -- Members that a refill had added behind the read edge are not rebuilt, so that refill must start again.
  call('HSET', STATE, 'o:' .. NAME,
    struct.pack(ORDER_RECORD, call('ZCARD', RANKS), call('ZCARD', SAMPLE), #readEdge, readEdge, #writeEdge, writeEdge)
      .. (readEdge == writeEdge and '' or '0 '))
end
return { cursor, members, inSample, faults }
