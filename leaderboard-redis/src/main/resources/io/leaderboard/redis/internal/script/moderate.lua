-- Applies a batch of writes that carry no score. It works on a full server. `batch` has the keys, the arguments and the reply.
-- Needs: Code, Kind, STATE, allowOnFullServer, banned, call, codes, done, ids, kindOf, noteChanged, storeRemovals, withdraw
--#include batch
--#include bans
--#include removal
local bansChanged = {}
banned = banned or {}

local function setBan(m, isBanned)
  local changes = isBanned ~= (banned[m] and true or false)
  banned[m], bansChanged[m] = isBanned, bansChanged[m] or changes or nil
  return changes
end

-- The caller gives the code SUSPENDED to a write that comes too late for its stage of a ban or a suspension.
local function apply(i, m)
  local kind, applied = kindOf(i), false
  if codes[i] ~= Code.SUSPENDED then
    applied = withdraw(kind, m, banned[m] or codes[i] == Code.BANNED)
    if kind == Kind.BAN or kind == Kind.UNBAN then
      applied = setBan(m, kind == Kind.BAN)
    elseif kind == Kind.ERASE then
      setBan(m, false)
    end
  end
  codes[i] = applied and Code.APPLIED or Code.UNCHANGED
end

--#include decide
allowOnFullServer()
--#include commit
for m in pairs(bansChanged) do
  if banned[m] then
    call('HSET', STATE, 'bans', '1', 'b:' .. ids[m], '1')
  else
    call('HDEL', STATE, 'b:' .. ids[m])
  end
  noteChanged('#bans', { ids[m] }) --#if TRACKED
end
storeRemovals()
return done
