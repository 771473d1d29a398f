-- Removes a snapshot. Its lease goes too, so that a rebuild that is under way cannot publish what it has read.
-- KEYS: the snapshot, the lease
-- ARGV: nothing
-- Reply: nothing
-- Needs: call
call('UNLINK', unpack(KEYS))
return {}
