-- Fragment: takes the steps that have left a window off the scores of a batch's members.
-- Needs: Reply, commitRoll, expireMembers, micros, now, tables, version
--#include rolling
for _, t in ipairs(tables) do
  if t.steps and t.behind > 0 and not expireMembers(t) then
    commitRoll(t, version, micros)
    return { Reply.AGAIN, now }
  end
end
