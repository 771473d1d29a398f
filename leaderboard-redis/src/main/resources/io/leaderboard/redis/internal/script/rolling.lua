-- Fragment: stores a window that has been moved on.
-- Needs: advance, allowOnFullServer, flush, flushWindow
--#include expiry
--#include feed

-- Stores what `expireMembers` has done. That frees memory, so it works on a full server.
local function commitRoll(t, version)
  allowOnFullServer()
  advance(version, '', t.ids)
  if t.changed then
    flush(t)
  end
  flushWindow(t)
end
