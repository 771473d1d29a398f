-- Fragment: finds a table's keys and checks that they agree.
-- Needs: Has, STATE, call, checkSize, damaged, inspect, openMetadata, whole
--#include exact --#if EXACT
--#include packed --#if PACKED
--#include metadata --#if METADATA

local function checkUsed(command, key, t)
  if (inspect(command, key) > 0) ~= (t.size > 0) then
    damaged(key, 'is missing or does not match ' .. t.ranks)
  end
end

local keyAt = 2

-- Takes the table's keys from KEYS[keyAt] on. `t` has the state's `field` for the table's size,
-- the size that is `recorded` there, and for a window its `oldest` step.
local function openTable(t) --#inline
  local at = keyAt
  t.ranks, t.size = KEYS[at], inspect('ZCARD', KEYS[at])
  local expected = t.recorded and t.recorded ~= '0'
  if expected ~= (t.size > 0) then
    damaged(expected and t.ranks or STATE, expected and 'is missing' or 'is missing or does not list ' .. t.ranks)
  end
--#if EXACT
  t.index, at = KEYS[at + 1], at + 1
  checkSize('HLEN', t.index, t.size, t.ranks)
--#end
--#if DENSE
  t.scores, at = KEYS[at + 1], at + 1
  checkUsed('ZCARD', t.scores, t)
--#end
--#if WINDOW
  if t.oldest then
    t.steps, t.due, at = KEYS[at + 1], KEYS[at + 2], at + 2
    checkUsed('HLEN', t.steps, t)
    checkSize('ZCARD', t.due, t.size, t.ranks)
    t.behind = call('ZCOUNT', t.due, '-inf', '(' .. whole(t.oldest))
  end
--#end
  openMetadata(t, KEYS[at + 1]) --#if METADATA
  keyAt = at + (Has.METADATA and 2 or 1)
end
