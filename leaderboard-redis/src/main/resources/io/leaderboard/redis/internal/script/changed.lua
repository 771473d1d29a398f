-- Works on the notes of what has changed in a shard that is being copied. `tracking` describes them.
-- KEYS: state; `changed`
-- ARGV: owner, then 'list', a new token, 'sealed' or '' | 'note', names of parts | 'clear', a round, entries | 'moved'
-- Reply: for 'list', nothing if the shard does not exist; else its status, and unless that is 'moved' the token of the copy, the
--        round, the number of entries, the oldest ones with their scores, and a list of the fields that new shards inherit
-- Needs: CHANGED, STATE, allowOnFullServer, call, inspect, isOurs, noteChanged, whole
--#include tracking
local MODE, AT_ONCE = ARGV[2], 500
local owner, status, everOpened, token, round = unpack(inspect('HMGET', STATE, 'owner', 'status', 'version', 'copy', 'round'))
if not isOurs(owner) or not everOpened then
  return {}
elseif status == 'moved' then
  return { status }
end

allowOnFullServer()
if MODE == 'moved' then
  call('HSET', STATE, 'status', 'moved')
elseif MODE == 'note' then
  for i = 3, #ARGV do
    noteChanged(ARGV[i], { '' })
  end
elseif MODE == 'clear' then
  for i, score in ipairs(call('ZMSCORE', CHANGED, unpack(ARGV, 4))) do
    if score and tonumber(score) < tonumber(ARGV[3]) then
      call('ZREM', CHANGED, ARGV[3 + i])
    end
  end
else
  -- A sealed shard no longer changes, so all who finish its copy share one last round.
  token, round = token or ARGV[3], (round or 0) + 1
  call('HSET', STATE, 'copy', token, 'round', whole(ARGV[4] == '' and round or round - 1))
  return { status, token, round, call('ZCARD', CHANGED), call('ZRANGE', CHANGED, '0', whole(AT_ONCE - 1), 'WITHSCORES'),
    call('HMGET', STATE, 'written', 'eventsUntil', 'suspensions') }
end
return {}
