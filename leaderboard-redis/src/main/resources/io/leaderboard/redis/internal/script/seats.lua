-- Reads or changes the seats of one period. In the hash, 'm' + id holds a member's seat, 'n' + tier how many seats of a
-- tier are taken, and 'c' + seat a cohort's ids, each followed by the byte 255. A seat is a tier, a space and a number.
-- KEYS: the seats
-- ARGV: 'find', id | 'take', id, tier, cohort size | 'members', seat | 'taken', tier | 'remove', id | 'drop'
--       | 'put', seat, tier, seats taken, the cohort's ids
-- Reply: the seat, the ids or the count, if there are any
-- Needs: call, inspect, whole
local SEATS, MODE, NAME = KEYS[1], ARGV[1], ARGV[2]
if MODE == 'drop' then
  call('UNLINK', SEATS)
  return {}
elseif MODE == 'put' then
  local taken = math.max(inspect('HGET', SEATS, 'n' .. ARGV[3]) or 0, ARGV[4])
  call('HSET', SEATS, 'n' .. ARGV[3], whole(taken), 'c' .. NAME, table.concat(ARGV, '\255', 5) .. (ARGV[5] and '\255' or ''))
  for i = 5, #ARGV do
    call('HSET', SEATS, 'm' .. ARGV[i], NAME)
  end
  return {}
end
local found = inspect('HGET', SEATS, (MODE == 'members' and 'c' or MODE == 'taken' and 'n' or 'm') .. NAME)
if found and MODE == 'remove' then
  local members = '\255' .. call('HGET', SEATS, 'c' .. found)
  local first, last = string.find(members, '\255' .. NAME .. '\255', 1, true)
  call('HDEL', SEATS, 'm' .. NAME)
  call('HSET', SEATS, 'c' .. found, string.sub(members, 2, first) .. string.sub(members, last + 1))
end
if found or MODE ~= 'take' then
  return { found or nil }
end
local TIER, SIZE = ARGV[3], tonumber(ARGV[4])
local taken = tonumber(call('HGET', SEATS, 'n' .. TIER) or 0)
local seat = TIER .. ' ' .. whole(math.floor(taken / SIZE))
local members = call('HGET', SEATS, 'c' .. seat) or ''
call('HSET', SEATS, 'm' .. NAME, seat, 'n' .. TIER, whole(taken + 1), 'c' .. seat, members .. NAME .. '\255')
return { seat }
