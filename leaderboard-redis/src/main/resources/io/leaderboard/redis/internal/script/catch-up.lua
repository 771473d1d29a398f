-- Fragment: takes the steps that have left a window off the scores of a batch's members.
-- Needs: Reply, commitRoll, expireMembers, now, tables, version
--#include rolling
for _, t in ipairs(tables) do
  if t.steps and t.behind > 0 and not expireMembers(t) then
    commitRoll(t, version)
    return { Reply.AGAIN, now }
  end
end
