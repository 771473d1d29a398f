-- Fragment: counts of attempts, as a hash from a member's id to how many it has used.
-- Needs: STATE, call, damaged, ids, inspect, whole
local function loadAttempts(t, ids)
  t.size, t.used, t.changed = inspect('HLEN', t.counts), {}, {}
  if t.size ~= tonumber(t.listed or 0) then
    damaged(t.counts, 'is missing or does not match ' .. STATE)
  end
  for i, used in ipairs(call('HMGET', t.counts, unpack(ids))) do
    t.used[ids[i]] = tonumber(used or 0)
  end
end

local function useAttempt(t, id)
  t.size = t.size + (t.used[id] == 0 and 1 or 0)
  t.used[id], t.changed[id] = t.used[id] + 1, true
end

local function forgetAttempts(t, id)
  t.size = t.size - (t.used[id] > 0 and 1 or 0)
  t.changed[id] = t.changed[id] or t.used[id] > 0 or nil
  t.used[id] = 0
end

local function storeAttempts(t, tableList)
  local fields = {}
  for id in pairs(t.changed) do
    local n = #fields
    fields[n + 1], fields[n + 2] = id, whole(t.used[id])
  end
  if fields[1] then
    call('HSET', t.counts, unpack(fields))
    for id in pairs(t.changed) do
      if t.used[id] == 0 then
        call('HDEL', t.counts, id)
      end
    end
    call('HSET', STATE, t.field, whole(t.size))
    if not t.listed then
      call('SADD', tableList, string.sub(t.field, 3))
    end
  end
end
