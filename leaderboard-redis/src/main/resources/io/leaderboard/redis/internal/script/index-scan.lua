-- Fragment: one step of a scan over a hash, a set or a sorted set, or without a key over the server's keys.
-- Returns what it found, the next cursor, and whether it began at the start. The first cursor is '' or '0', and the one
-- after the last step is ''. A small key is returned whole, whatever the count, and the server's settings say what is small.
-- Each server process orders a hash in its own way, so the scan starts again after a restart, a failover or a migration.
-- If the server does not tell its id, the address of a function tells processes apart.
-- Needs: call
local function scanKey(command, key, cursor, count, pattern)
  local function server()
    return string.match(tostring(redis.pcall('INFO', 'server')), 'run_id:(%x+)') or tostring(call)
  end
  local at, givenBy = string.match(cursor, '^(%d+) (.*)')
  local resumes = at and givenBy == server()
  local options = { resumes and at or '0', 'COUNT', count or '500', 'MATCH', pattern or '*' }
  local step = key and call(command, key, unpack(options)) or call(command, unpack(options))
  return step[2], step[1] == '0' and '' or step[1] .. ' ' .. (resumes and givenBy or server()), not resumes
end

-- The same step in the form of Redis's own reply, whose last cursor is '0'.
local function scanReply(...)
  local found, cursor = scanKey(...)
  return { cursor == '' and '0' or cursor, found }
end
