-- Fragment: one step of a scan over a table's index.
-- Needs: call

-- Returns ids and states in turn, and the next cursor. The first cursor is '', and so is the one after the last step.
-- Each server process orders a hash in its own way, so the scan starts again after a restart, a failover or a migration.
-- If the server does not tell its id, the address of a function tells processes apart.
local function scanIndex(t, cursor)
  local server = string.match(tostring(redis.pcall('INFO', 'server')), 'run_id:(%x+)') or tostring(call)
  local at, givenBy = string.match(cursor, '^(%d+) (.*)')
  local step = call('HSCAN', t.index, givenBy == server and at or '0', 'COUNT', '500')
  return step[2], step[1] == '0' and '' or step[1] .. ' ' .. server
end
