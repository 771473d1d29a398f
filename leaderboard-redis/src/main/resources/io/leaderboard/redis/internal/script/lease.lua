-- Takes, extends or frees a lease.
-- KEYS: the lease
-- ARGV: token, 'acquire' or 'renew' or 'release' or 'held', the lifetime in milliseconds
-- Reply: 1 if the token holds the lease afterwards, or for 'held' if anybody does
-- Needs: call, inspect
local LEASE, TOKEN, MODE, LIFETIME = KEYS[1], ARGV[1], ARGV[2], ARGV[3]
local holder = inspect('GET', LEASE)
if MODE == 'held' then
  return { holder and 1 or 0 }
elseif holder == TOKEN and MODE == 'release' then
  call('DEL', LEASE)
elseif holder == TOKEN or (not holder and MODE == 'acquire') then
  -- Redis allows this write on a full server, and then the next. Housekeeping needs its lease there to free memory.
  call('PEXPIRE', LEASE, LIFETIME)
  call('SET', LEASE, TOKEN, 'PX', LIFETIME)
  return { 1 }
end
return { 0 }
