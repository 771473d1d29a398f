-- One step through the fields of a shard's state that match a pattern.
-- KEYS: state
-- ARGV: owner, cursor, pattern
-- Reply: the next cursor, and a list of fields and values
-- Needs: STATE, isOurs, scanReply, stateOrNothing
--#include index-scan
if not isOurs(stateOrNothing('owner')) then
  return { '0', {} }
end
return scanReply('HSCAN', STATE, ARGV[2], '500', ARGV[3])
