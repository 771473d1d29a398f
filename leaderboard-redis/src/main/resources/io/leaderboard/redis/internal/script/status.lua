-- Scans one step of a shard's tables, and reads what housekeeping needs. Deleting uses it, so it ignores damaged keys.
-- KEYS: state; the list of tables
-- ARGV: owner, cursor, 'top' on a board with an exact top or '', the floors' fields
-- Reply: nothing if the shard is another owner's; else the next cursor, a list of names, 1 if it has something to
--        prune, a list of `status`, `written` and the floors, those of the names whose table has an edge, and the version
-- Needs: FEED_HEAD, STATE, call, isOurs, scanReply, serverMicros, stateOrNothing
--#include index-scan
--#include feed
local owner, eventsUntil, version, feed = stateOrNothing('owner', 'eventsUntil', 'version', 'feed')
if owner and not isOurs(owner) then
  return {}
end
local step = call('TYPE', KEYS[2]).ok == 'set' and scanReply('SSCAN', KEYS[2], ARGV[2]) or { '0', {} }
local fields = { stateOrNothing('status', 'written', unpack(ARGV, 4)) }
for i = 1, #ARGV - 1 do
  fields[i] = fields[i] or false
end
local prunable = (eventsUntil and tonumber(eventsUntil) <= serverMicros() / 1000)
  or (feed and struct.unpack(FEED_HEAD, feed) < serverMicros())
local partlyOrdered = {}
for _, name in ipairs(owner and ARGV[3] ~= '' and step[2] or {}) do
  local order = call('HGET', STATE, 'o:' .. name)
  -- The length of the read edge follows two sizes.
  if order and string.sub(order, 9, 10) ~= '\0\0' then
    partlyOrdered[#partlyOrdered + 1] = name
  end
end
return { step[1], step[2], prunable and 1 or 0, fields, partlyOrdered, tonumber(version or 0) or 0 }
