-- Fragment: the record that makes a repeated batch harmless. The state's field 'w:<writer>' holds the writer's last
-- sequence number and when it was stored, as two doubles, then that batch's reply. A full server refuses this write.
-- Needs: Reply, SEQUENCE, STATE, WRITER, argAt, call, now, record, reply, version, whole
call('HSET', STATE, WRITER, struct.pack('>ddc0', SEQUENCE, now, reply), 'version', whole(version), unpack(ARGV, argAt))
local done = { Reply.DONE, now, reply, version }

-- Each new writer runs one step of a scan that removes idle writers' records, so the records cannot pile up.
if not record then
  -- This is far longer than a batch lives, so a repeated batch always finds its record.
  local IDLE_MILLIS = 6 * 3600 * 1000
  local cursor, found = unpack(call('HSCAN', STATE, call('HGET', STATE, 'sweep') or '0', 'MATCH', 'w:*', 'COUNT', '200'))
  for i = 1, #found, 2 do
    if select(2, struct.unpack('>dd', found[i + 1])) + IDLE_MILLIS < now then
      call('HDEL', STATE, found[i])
    end
  end
  call('HSET', STATE, 'sweep', cursor)
end
