-- Reads or moves one copy of a reader's checkpoints. The field '?<source>' holds the token of the source's last proposal.
-- Old data may have the field '<source>?copied', which holds an offset that all copies had reached.
-- KEYS: the checkpoints
-- ARGV: 'sources', 'read', 'propose', 'confirm' or 'forget'; the token; then each move's source, start and end
-- Reply: for 'sources' all fields; for 'read' each source's offset and copied offset; else 1, or 0 if a move cannot be confirmed
-- Needs: call, inspect
local CHECKPOINTS, MODE, TOKEN = KEYS[1], ARGV[1], ARGV[2]
if MODE == 'sources' then
  return inspect('HKEYS', CHECKPOINTS)
end
local offsets, changes = {}, {}
for i = 3, #ARGV, 3 do
  local source, from, to = ARGV[i], ARGV[i + 1], ARGV[i + 2]
  local proposalField = '?' .. source
  local fields = inspect('HMGET', CHECKPOINTS, source, proposalField, source .. '?copied')
  local offset, proposal = tonumber(fields[1] or 0), fields[2]
  if MODE == 'read' then
    offsets[#offsets + 1] = offset
    offsets[#offsets + 1] = tonumber(fields[3] or 0)
  elseif MODE == 'forget' then
    call('HDEL', CHECKPOINTS, source, proposalField, source .. '?copied')
  elseif MODE == 'propose' then
    changes[proposalField] = TOKEN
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
