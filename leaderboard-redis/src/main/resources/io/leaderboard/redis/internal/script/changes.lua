-- Fragment: gathers a table's changes in memory, so that every check comes before the first write. A member is known by
-- its number `m` among the ids. `before[m]` is its stored state and `after[m]` its new one, or false if it is not ranked.
-- Needs: STATE, call, isLevelUsed, levelEntry, levelOf, loadStates, storeMetadata, storeStates, trim, whole
--#include top-table --#if TOP
--#include table --#if not TOP
--#include exact-store --#if EXACT
--#include packed-store --#if PACKED
local function loadMembers(t, ids) --#inline
  t.ids = ids
  loadStates(t)
  t.after = { unpack(t.before) }
  t.texts = {} --#if METADATA
end

local function change(t, m, state)
  t.after[m], t.changed = state, t.changed or state ~= t.after[m]
end

local function updateLevels(t, trimmed)
  local added, left, unused = {}, {}, {}
  for m, state in ipairs(t.after) do
    local old, n = t.before[m], #added
    if state and state ~= old then
      added[n + 1], added[n + 2] = levelEntry(levelOf(state))
    end
    if old and state ~= old then
      left[levelOf(old)] = true
    end
  end
  for _, state in ipairs(trimmed) do
    left[levelOf(state)] = true
  end
  for level in pairs(left) do
    if t.size == 0 or not isLevelUsed(t, level) then
      unused[#unused + 1] = select(2, levelEntry(level))
    end
  end
  if added[1] then call('ZADD', t.scores, unpack(added)) end
  if unused[1] then call('ZREM', t.scores, unpack(unused)) end
end

-- Stores a table that has changed. KEYS[2] must be the list of tables, unless the table is listed.
local function flush(t) --#inline
  storeStates(t)
  storeMetadata(t) --#if METADATA
  local trimmed = {} --#if DENSE or CAP
--#if CAP
  local MAX_TRIMMED = 256
  if t.limit and t.size > t.limit then
    trimmed = trim(t, math.min(MAX_TRIMMED, t.size - t.limit))
    t.size = t.size - #trimmed
  end
--#end
  updateLevels(t, trimmed) --#if DENSE
  call('HSET', STATE, 'd' .. string.sub(t.field, 2), whole(call('HLEN', t.metadata))) --#if METADATA
  if t.size ~= tonumber(t.recorded) then
    call('HSET', STATE, t.field, whole(t.size))
  end
  if not t.recorded then
    call('SADD', KEYS[2], string.sub(t.field, 3))
  end
end
