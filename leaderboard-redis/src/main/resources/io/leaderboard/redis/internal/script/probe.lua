-- Tells how far a shard has come, and which server says so.
-- KEYS: state
-- ARGV: owner, a writer's field
-- Reply: the shard's version, or -1 if it does not exist for this board; the writer's last sequence number, or 0; the
--        server's milliseconds; the server's id, or '' if this user may not ask for it; the seconds since its start
-- Needs: isSameBoard, serverMicros, stateOrNothing
local owner, version, record = stateOrNothing('owner', 'version', ARGV[2])
local exists = version and isSameBoard(owner)
local info = tostring(redis.pcall('INFO', 'server'))
return {
  exists and (tonumber(version) or 0) or -1,
  exists and record and struct.unpack('>d', record) or 0,
  math.floor(serverMicros() / 1000),
  string.match(info, 'run_id:(%x+)') or '',
  tonumber(string.match(info, 'uptime_in_seconds:(%d+)') or 0),
}
