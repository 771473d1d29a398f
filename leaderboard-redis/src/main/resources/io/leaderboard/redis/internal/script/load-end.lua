-- Puts a new shard that has been filled to use.
-- KEYS: those of `loading`; events
-- ARGV: those of `loading`, the new owner, and the old shard's `status`, `written`, `eventsUntil` or '' and `suspensions` or ''
-- Needs: LOADED, STATE, call, serverMicros, whole
--#include loading
call('HSET', STATE, 'owner', ARGV[6], 'status', ARGV[7], 'written', ARGV[8], 'version', whole(serverMicros()))
if ARGV[9] ~= '' and call('EXISTS', KEYS[4]) == 1 then
  call('HSET', STATE, 'eventsUntil', ARGV[9])
end
if ARGV[10] ~= '' then
  call('HSET', STATE, 'suspensions', ARGV[10])
end
call('UNLINK', LOADED)
return { 1 }
