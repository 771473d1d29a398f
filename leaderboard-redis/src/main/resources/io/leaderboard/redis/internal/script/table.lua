-- Fragment: finds a table's keys and checks that they agree.
-- Needs: INDEXED, STATE, call, checkMetadata, damaged, inspect, whole

-- Takes the keys from KEYS[at] on; `recorded` is the size that the state has for the table in `field`, and `oldest` is
-- a window's first step.
local function openTable(at, field, recorded, dense, oldest, withMetadata)
  local ranks = KEYS[at]
  local size = inspect('ZCARD', ranks)
  local t = { ranks = ranks, index = false, scores = false, size = size, ahead = size, behind = 0, field = field }
  local expected = recorded and recorded ~= '0' or false
  if expected ~= (size > 0) then
    damaged(expected and ranks or STATE, expected and 'is missing' or 'is missing or does not list ' .. ranks)
  end
  if INDEXED then
    at = at + 1
    t.index = KEYS[at]
    if inspect('HLEN', t.index) ~= size then
      damaged(t.index, 'is missing or does not match ' .. ranks)
    end
  end
  if dense then
    at = at + 1
    t.scores = KEYS[at]
    if (inspect('ZCARD', t.scores) > 0) ~= expected then
      damaged(t.scores, 'is missing or does not match ' .. ranks)
    end
  end
  if oldest then
    t.steps, t.due, t.oldest, at = KEYS[at + 1], KEYS[at + 2], oldest, at + 2
    if (inspect('HLEN', t.steps) > 0) ~= expected then
      damaged(t.steps, 'is missing or does not match ' .. ranks)
    elseif inspect('ZCARD', t.due) ~= size then
      damaged(t.due, 'is missing or does not match ' .. ranks)
    end
    t.behind = call('ZCOUNT', t.due, '-inf', '(' .. whole(oldest))
  end
  if withMetadata then
    at = at + 1
    t.metadata = KEYS[at]
    checkMetadata(t)
  end
  return t, at + 1
end
