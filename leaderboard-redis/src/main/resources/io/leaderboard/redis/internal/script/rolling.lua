-- Fragment: stores a window that has been moved on.
-- Needs: STATE, allowOnFullServer, call, flush, flushWindow, nextVersion
--#include expiry

-- Stores what `expireMembers` has done. That frees memory, so it works on a full server.
local function commitRoll(t, version, micros)
  allowOnFullServer()
  call('HSET', STATE, 'version', nextVersion(version, micros))
  if t.changed then
    flush(t)
  end
  flushWindow(t)
end
