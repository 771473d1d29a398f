-- Fragment: one step of a scan over a hash or a sorted set.
-- Returns fields and values in turn, and the next cursor. The first cursor is '', and so is the one after the last step.
-- Each server process orders a hash in its own way, so the scan starts again after a restart, a failover or a migration.
-- If the server does not tell its id, the address of a function tells processes apart.
-- Needs: call
local function scanKey(command, key, cursor, count, pattern)
  local server = string.match(tostring(redis.pcall('INFO', 'server')), 'run_id:(%x+)') or tostring(call)
  local at, givenBy = string.match(cursor, '^(%d+) (.*)')
  local step = call(command, key, givenBy == server and at or '0', 'COUNT', count or '500', 'MATCH', pattern or '*')
  return step[2], step[1] == '0' and '' or step[1] .. ' ' .. server
end
