-- Looks members up in one state of a table.
-- ARGV: those of `reading`, the number of members, and their ids as `states` takes them
-- Reply: that of `reading`, then that of `states`
-- Needs: reply, replyStates
--#include reading
--#include states
replyStates(tonumber(ARGV[4]), ARGV[5])
return reply
