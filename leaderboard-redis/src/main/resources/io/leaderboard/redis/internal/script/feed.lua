-- Fragment: the feed of changes that mirrors follow. It lies in the shard's state, so that a write needs no further key or
-- command. The field 'feed' holds when the followers' lease ends, the bytes of all notes, the version after the last note, and
-- the number of the next. A note is the field 'c:<number>': the version before it, how many ids it has, the name of a table that
-- has changed as a whole or '', and the ids, each after its length. A change without a note is a gap for every follower.
-- Needs: STATE, call, laterVersion, serverMicros, whole
local FEED_HEAD, FEED_NOTE, MAX_FEED_BYTES, BYTES_BESIDE_NOTE = '>dddd', '>dHHc0', 4194304, 96

local function noteField(number) --#inline
  return 'c:' .. string.format('%d', number)
end

-- Appends the fields of a note to `fields`. Only followers trim a feed, so one that is full takes no note.
local function addNote(fields, head, micros, before, after, name, count, joined) --#inline
  local endsAt, bytes, noted, number = struct.unpack(FEED_HEAD, head)
  if micros < endsAt and bytes < MAX_FEED_BYTES and noted == before then
    local note, n = struct.pack(FEED_NOTE, before, count, #name, name) .. joined, #fields
    fields[n + 1], fields[n + 2], fields[n + 3], fields[n + 4] =
      noteField(number), note, 'feed', struct.pack(FEED_HEAD, endsAt, bytes + #note + BYTES_BESIDE_NOTE, after, number + 1)
  end
end

-- Gives the shard its next version, for a change to some members or to the table of this name as a whole. Returns that version.
local function advance(version, name, members)
  local before, micros, head, parts = tonumber(version or 0), serverMicros(), call('HGET', STATE, 'feed'), {}
  local after = laterVersion(before, micros)
  local fields = { 'version', whole(after) }
  if head then
    for i, id in ipairs(members) do
      parts[i] = struct.pack('>Hc0', #id, id)
    end
    addNote(fields, head, micros, before, after, name, #members, table.concat(parts))
  end
  call('HSET', STATE, unpack(fields))
  return after
end
