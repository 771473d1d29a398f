-- Fragment: moves a rolling window on. This must come before any other change to its members.
-- Needs: ENTRY_BYTES, call, callInPieces, change, damaged, field, fieldOf, forgetSteps, setStepField, stepOf, without
--#include window

-- Takes the steps that have left the window off a member's score, and returns how many they are.
local function expire(t, m)
  local id = t.ids[m]
  local list = field(t, 'm' .. id) or damaged(t.steps, 'does not match ' .. t.due)
  local entries, gone, current = #list / ENTRY_BYTES, {}, t.after[m]
  while #gone < entries and stepOf(list, #gone + 1) < t.oldest do
    gone[#gone + 1] = fieldOf(list, #gone + 1, id)
  end
  if #gone == entries then
    forgetSteps(t, id)
    change(t, m, false)
    return entries
  end
  local timed = entries
  while timed > #gone + 1 and string.byte(list, timed * ENTRY_BYTES) == 0 do
    timed = timed - 1
  end
  local rest = without(current, callInPieces('HMGET', t.steps, gone), field(t, fieldOf(list, timed, id)))
  if not rest then
    -- The remaining sum would overflow, so these steps stay until more steps leave the window.
    t.dues[id] = t.oldest
    return #gone
  end
  for i = 1, #gone do
    setStepField(t, gone[i], false)
  end
  setStepField(t, 'm' .. id, string.sub(list, #gone * ENTRY_BYTES + 1))
  t.dues[id] = stepOf(list, #gone + 1)
  change(t, m, rest)
  return #gone
end

-- Returns false if it had to leave some members for another call.
local function expireMembers(t)
  local MAX_EXPIRED, expired = 1500, 0
  for m, due in ipairs(call('ZMSCORE', t.due, unpack(t.ids))) do
    if due and tonumber(due) < t.oldest then
      if expired >= MAX_EXPIRED then
        return false
      end
      expired = expired + expire(t, m)
    end
  end
  return true
end
