-- Fragment: looks members up.
-- Needs: Has, call, readMetadata, reply, t

-- Appends to the reply: the members' states in one string with the byte 255 between them; a list of the indexes of those who
-- have none; on a board with metadata, a list of that. The ids come in one string, each after its length in two bytes.
local function replyStates(count, joined) --#inline
  local absent, found = {}, 0
  local ids = { struct.unpack('>' .. string.rep('Hc0', count), joined) }
  local states = count > 0 and call(Has.EXACT and 'HMGET' or 'ZMSCORE', t.index or t.ranks, unpack(ids, 1, count)) or {}
  for i = 1, count do
    if states[i] then
      found = found + 1
      states[found] = states[i]
    else
      absent[i - found] = i - 1
    end
  end
  reply[#reply + 1], reply[#reply + 2] = table.concat(states, '\255', 1, found), absent
  reply[#reply + 1] = readMetadata(t, ids, count) --#if METADATA
end
