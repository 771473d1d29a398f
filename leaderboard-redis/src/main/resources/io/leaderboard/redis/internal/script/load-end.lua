-- Puts a new shard that has been filled to use.
-- KEYS: those of `loading`; events
-- ARGV: those of `loading`, the new owner, and the old shard's `status`, `written`, `eventsUntil` or '' and `suspensions` or ''
-- Needs: LOADED, STATE, call, nextVersion, serverMicros
call('HSET', STATE, 'owner', ARGV[7], 'status', ARGV[8], 'written', ARGV[9], 'version', nextVersion(0, serverMicros()))
if ARGV[10] ~= '' and call('EXISTS', KEYS[4]) == 1 then
  call('HSET', STATE, 'eventsUntil', ARGV[10])
end
if ARGV[11] ~= '' then
  call('HSET', STATE, 'suspensions', ARGV[11])
end
call('UNLINK', LOADED)
return { 1 }
