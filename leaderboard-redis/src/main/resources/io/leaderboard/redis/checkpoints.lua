-- Reads or moves a reader's checkpoints. The field '?<source>' holds the token of the source's last proposal.
-- KEYS: the checkpoints
-- ARGV: 'read' or 'propose' or 'confirm', token, then each move's source, start and end
-- Reply: for 'read' each source's offset; else 1, or 0 if a move cannot be confirmed
local CHECKPOINTS, MODE, TOKEN = KEYS[1], ARGV[1], ARGV[2]
local offsets, changes = {}, {}
for i = 3, #ARGV, 3 do
  local source, from, to = ARGV[i], ARGV[i + 1], ARGV[i + 2]
  local stored, proposal = unpack(inspect('HMGET', CHECKPOINTS, source, '?' .. source))
  local offset = tonumber(stored or 0)
  if MODE == 'read' then
    offsets[#offsets + 1] = offset
  elseif MODE == 'propose' then
    changes['?' .. source] = TOKEN
  elseif proposal ~= TOKEN or offset < tonumber(from) then
    return { 0 }
  elseif offset < tonumber(to) then
    changes[source] = to
  end
end
for field, value in pairs(changes) do
  call('HSET', CHECKPOINTS, field, value)
end
return MODE == 'read' and offsets or { 1 }
