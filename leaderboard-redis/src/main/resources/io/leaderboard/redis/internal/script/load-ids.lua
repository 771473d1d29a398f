-- Fragment: the arguments of `load`, which the files before that one need.
-- ARGV: those of `loading`, the table's options ('dense', 'metadata', 'window'), the most members to keep in order or 0, a byte
--       for each row that is 1 if its member is sampled, the ids, the rows
local OPTIONS, MOST_ORDERED, COUNT, IDS_AT = ARGV[7], tonumber(ARGV[8]), #ARGV[9], 10
local ids, sampled = { unpack(ARGV, IDS_AT, IDS_AT + COUNT - 1) }, {}
for i = 1, COUNT do
  sampled[ids[i]] = string.byte(ARGV[9], i) == 1 or nil
end
