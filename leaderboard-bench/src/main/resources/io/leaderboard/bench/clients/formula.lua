-- The hand-written peer: adds points to a score kept as score * 10^13 + (10^13 - millis).
-- KEYS: the sorted set.  ARGV: member, points, epoch milliseconds.  Reply: the new score.
local old = redis.call('ZSCORE', KEYS[1], ARGV[1])
local score = tonumber(ARGV[2]) + (old and math.floor(tonumber(old) / 1e13) or 0)
redis.call('ZADD', KEYS[1], score * 1e13 + (1e13 - tonumber(ARGV[3])), ARGV[1])
return score
