-- Raises a shard to the caller's revision of the settings. From then on, it refuses callers with an earlier one.
-- KEYS: state; `changed`
-- ARGV: owner, 'keep' if the notes of a copy are still needed or ''
-- Reply: nothing
-- Needs: OWNER, STATE, allowOnFullServer, call, inspect, isSameBoard
local function revisionOf(owner)
  return tonumber(string.match(owner, '%+(%d+)$') or 0)
end

local owner, status = unpack(inspect('HMGET', STATE, 'owner', 'status'))
if isSameBoard(owner) and revisionOf(owner) < revisionOf(OWNER) and not string.find(status or '', '^loading') then
  allowOnFullServer()
  call('HSET', STATE, 'owner', OWNER)
  if ARGV[2] == '' then
    call('HDEL', STATE, 'round', 'copy')
    call('UNLINK', KEYS[2])
  end
end
return {}
