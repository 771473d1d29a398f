-- Fragment: a fast path for a batch of one addition, to a member that an EXACT table has already. Most of such a call's
-- cost is making Lua's functions and tables, so this comes first and makes few. It takes the arguments of `batch`, and
-- leaves anything unusual to the later files, which give equal results.
local ONE_WRITE, ONE_TABLE_HEADER, SUSPENSIONS_AT, ONLY_SUMS_AT, ORDER_AT = 11, 93, 57, 67, 69
if #ARGV == ONE_WRITE and #ARGV[4] == ONE_TABLE_HEADER and string.byte(ARGV[4], ONLY_SUMS_AT) == 1 then
  local call, attempt, read, WORD = redis.call, redis.pcall, struct.unpack, 4294967296
  local stateKey, ranks, index, writer, id = KEYS[1], KEYS[3], KEYS[4], ARGV[3], ARGV[11]
  local leastVersion, leastSequence, sequence = read('>ddd', ARGV[4])
  local order = read('>d', ARGV[4], ORDER_AT)
  local owner, status, version, hasBans, record, size, floor, suspensions =
    unpack(attempt('HMGET', stateKey, 'owner', 'status', 'version', 'bans', writer, ARGV[9], ARGV[10], 'suspensions'))
  size, version = tonumber(size), tonumber(version)
  local last = version and record and read('>d', record)
  local old = owner == ARGV[1] and status == 'open' and last and last < sequence and last >= leastSequence and version >= leastVersion
    and order >= (tonumber(floor) or -2 ^ 51) and not (suspensions and tonumber(suspensions) > read('>d', ARGV[4], SUSPENSIONS_AT))
    and not (hasBans and call('HGET', stateKey, 'b:' .. id))
    and attempt('ZCARD', ranks) == size and attempt('HLEN', index) == size and call('HGET', index, id)
  if old and #old == 16 then
    local zeroHigh, zeroLow = read('>I4I4', ARGV[2])
    local high, low, timeHigh, timeLow = read('>I4I4I4I4', ARGV[6])
    local oldHigh, oldLow, oldTimeHigh, oldTimeLow = read('>I4I4I4I4', old)
    high, low = high + oldHigh - zeroHigh, low + oldLow - zeroLow
    high, low = high + math.floor(low / WORD), low % WORD
    if oldTimeHigh > timeHigh or (oldTimeHigh == timeHigh and oldTimeLow > timeLow) then
      timeHigh, timeLow = oldTimeHigh, oldTimeLow
    end
    if high >= 0 and high < WORD then
      local time = call('TIME')
      local micros = time[1] * 1000000 + time[2]
      local now, new = math.floor(micros / 1000), struct.pack('>I4I4I4I4', high, low, timeHigh, timeLow)
      -- The code of a write that applied to a ranked member (16), and the member's earlier state.
      local reply = '\16' .. old
      version = math.max(version + 1, micros)
      call('HSET', stateKey, writer, struct.pack('>ddc0', sequence, now, reply), 'written', ARGV[8],
        'version', string.format('%d', version))
      call('ZADD', ranks, '0', new .. id)
      call('ZREM', ranks, old .. id)
      call('HSET', index, id, new)
      return { 0, now, reply, version }
    end
  end
end
