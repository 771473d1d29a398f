-- Removes keys of a shard that is sealed with a token, or whose state is gone.
-- KEYS: state; the list of tables; the keys to remove
-- ARGV: owner, token, then the names of the tables that those keys belong to; with none, the state and the list go too
-- Reply: nothing
-- Needs: STATE, call, isOurs, stateOrNothing
local TABLE_LIST = KEYS[2]
local owner, status = stateOrNothing('owner', 'status')
if owner and (not isOurs(owner) or status ~= ARGV[2]) then
  return {}
end
for i = 3, owner and #ARGV or 0 do
  call('HDEL', STATE, 't:' .. ARGV[i], 'e:' .. ARGV[i], 'o:' .. ARGV[i], 'd:' .. ARGV[i])
end
if ARGV[3] and call('TYPE', TABLE_LIST).ok == 'set' then
  call('SREM', TABLE_LIST, unpack(ARGV, 3))
end
call('UNLINK', unpack(KEYS, ARGV[3] and 3 or 1))
return {}
