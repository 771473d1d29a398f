-- Fragment: gives the shard its next version if a batch has changed a table, and adds a note for mirrors to the fields that it sets.
-- Needs: JOINED_IDS, MEMBERS, addNote, feed, laterVersion, micros, tables, version
--#include feed
for n = 1, #tables do
  if tables[n].changed then
    local earlier = version
    version = laterVersion(version, micros)
    if feed then
      addNote(ARGV, feed, micros, earlier, version, '', MEMBERS, JOINED_IDS)
    end
    break
  end
end
