-- Fragment: gathers a table's changes in memory, so that every check comes before the first write.
-- Needs: STATE, call, ids, isLevelUsed, levelEntry, levelOf, loadStates, storeStates, trim, whole
local MAX_TRIMMED = 256

local function loadMembers(t, ids)
  local states = loadStates(t, ids)
  local before = {}
  for i = 1, #ids do
    before[ids[i]] = states[i]
  end
  t.before, t.after, t.touched = before, {}, {}
  t.texts = t.metadata and {}
end

local function stateOf(t, id)
  local state = t.after[id]
  if state == nil then
    return t.before[id]
  end
  return state
end

local function change(t, id, current, state)
  if state ~= current then
    if t.after[id] == nil then
      t.touched[#t.touched + 1] = id
    end
    t.after[id] = state
    if t.texts and not state then
      t.texts[id] = false
    end
    t.size = t.size + (state and 1 or 0) - (current and 1 or 0)
  end
end

-- Works out the table's size after trimming to the cap, and returns whether there is anything to write.
local function planFlush(t, cap)
  t.excess = cap > 0 and math.max(0, math.min(MAX_TRIMMED, t.size - cap)) or 0
  t.size = t.size - t.excess
  return t.touched[1] ~= nil or (t.texts and next(t.texts) ~= nil)
end

local function updateLevels(t, trimmed)
  local added, left, unused = {}, {}, {}
  for _, id in ipairs(t.touched) do
    if t.after[id] then
      local n = #added
      added[n + 1], added[n + 2] = levelEntry(levelOf(t.after[id]))
    end
    if t.before[id] then
      left[levelOf(t.before[id])] = true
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

-- Only members with metadata have a field.
local function storeMetadata(t)
  local stored, forgotten = {}, {}
  for id, text in pairs(t.texts) do
    local n = #stored
    if text and text ~= '' then
      stored[n + 1], stored[n + 2] = id, text
    else
      forgotten[#forgotten + 1] = id
    end
  end
  if stored[1] then call('HSET', t.metadata, unpack(stored)) end
  if forgotten[1] then call('HDEL', t.metadata, unpack(forgotten)) end
end

local function flush(t)
  storeStates(t, t.touched, t.before, t.after)
  if t.texts then
    storeMetadata(t)
  end
  local trimmed = t.excess > 0 and trim(t, t.excess) or {}
  if t.scores then
    updateLevels(t, trimmed)
  end
  if t.texts then
    -- The count shows when the key has gone missing.
    call('HSET', STATE, 'd' .. string.sub(t.field, 2), whole(call('HLEN', t.metadata)))
  end
end
