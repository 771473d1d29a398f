-- Closes the periods of a view that are below a floor.
-- KEYS: state; `changed`, during a copy
-- ARGV: owner, view, floor
-- Reply: nothing
-- Needs: STATE, allowOnFullServer, call, inspect, isOurs, noteChanged
--#include tracking
local FIELD, FLOOR = 'f:' .. ARGV[2], ARGV[3]
local owner, floor = unpack(inspect('HMGET', STATE, 'owner', FIELD))
if isOurs(owner) and (not floor or tonumber(floor) < tonumber(FLOOR)) then
  allowOnFullServer()
  call('HSET', STATE, FIELD, FLOOR)
  noteChanged('#floors', { ARGV[2] })
end
return {}
