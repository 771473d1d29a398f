-- Fragment: the start of every script that fills a new shard. It refuses a step of an earlier round than the last one, whose
-- values may be old. The sorted set `loaded` has that round, and for each table the round for which it was last emptied.
-- KEYS: state; the list of tables; `loaded`
-- ARGV: owner, token of the copy, round, 'sealed' or '', part's name
-- Reply: 1 if the step is done or the shard needs it no more
-- Needs: OWNER, STATE, allowOnFullServer, call, inspect, isSameBoard
local TABLE_LIST, LOADED, ROUND, PART = KEYS[2], KEYS[3], ARGV[3], ARGV[5]
local owner, status, everOpened, listed = unpack(inspect('HMGET', STATE, 'owner', 'status', 'version', 't:' .. PART))
if isSameBoard(owner) and everOpened then
  return { 1 }
elseif owner ~= OWNER or status ~= ARGV[2] or tonumber(inspect('ZSCORE', LOADED, '') or 0) > tonumber(ROUND) then
  return { 0 }
end
-- Once the old shard is sealed, writers wait for this one, so even a full server must finish it.
if ARGV[4] ~= '' then
  allowOnFullServer()
end
call('ZADD', LOADED, ROUND, '')
