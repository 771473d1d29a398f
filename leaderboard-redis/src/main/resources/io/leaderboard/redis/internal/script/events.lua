-- Fragment: event ids, as a sorted set of digests scored by their expiry on the server's clock.
-- Needs: call, whole

-- Returns whether expired ids remain.
local function pruneEvents(key, now, limit)
  local expired = call('ZCOUNT', key, '-inf', whole(now))
  if expired > 0 then
    call('ZREMRANGEBYRANK', key, '0', whole(math.min(expired, limit) - 1))
  end
  return expired > limit
end
