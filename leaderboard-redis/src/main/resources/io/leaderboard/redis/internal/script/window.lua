-- Fragment: a rolling window's steps, gathered in memory like the table's other changes. In `steps`, the field 's' +
-- step + id holds what a member scored in a step, and 'm' + id lists the member's steps in order: five bytes each and
-- a byte that is 0 if the step has seen only zeros. `due` scores each member by its oldest step.
-- Needs: Board, call, placeStep, sumStep, whole
--#include exact-steps --#if EXACT
--#include packed-steps --#if PACKED
local STEP_BYTES, ENTRY_BYTES, MAX_ARGUMENTS = 5, 6, 1000

local function callInPieces(command, key, arguments)
  local replies = {}
  for from = 1, #arguments, MAX_ARGUMENTS do
    local reply = call(command, key, unpack(arguments, from, math.min(#arguments, from + MAX_ARGUMENTS - 1)))
    for i = 1, type(reply) == 'table' and #reply or 0 do
      replies[from + i - 1] = reply[i]
    end
  end
  return replies
end

-- Returns the fields' values, and remembers them.
local function loadFields(t, fields)
  local values = callInPieces('HMGET', t.steps, fields)
  for i = 1, #fields do
    t.fields[fields[i]] = values[i]
  end
  return values
end

local function field(t, name)
  if t.fields[name] == nil then
    t.fields[name] = call('HGET', t.steps, name)
  end
  return t.fields[name]
end

local function setStepField(t, name, value)
  t.fields[name], t.dirty[name] = value, true
end

local function stepOf(list, entry)
  return (struct.unpack('>i5', list, (entry - 1) * ENTRY_BYTES + 1))
end

local function fieldOf(list, entry, id)
  local at = (entry - 1) * ENTRY_BYTES
  return 's' .. string.sub(list, at + 1, at + STEP_BYTES) .. id
end

-- `t.step` is the step that this call writes to, if any. A member's list is loaded only for its first write in a step.
local function loadWindow(t)
  t.fields, t.dirty, t.dues = {}, {}, {}
  if t.step then
    t.stepBytes = struct.pack('>i5', t.step)
    t.stepPrefix = 's' .. t.stepBytes
    local fields, lists = {}, {}
    for m, id in ipairs(t.ids) do
      fields[m] = t.stepPrefix .. id
    end
    for m, found in ipairs(loadFields(t, fields)) do
      if not found and t.before[m] then
        lists[#lists + 1] = 'm' .. t.ids[m]
      elseif not found then
        t.fields['m' .. t.ids[m]] = false
      end
    end
    loadFields(t, lists)
  end
end

local function forgetSteps(t, id)
  local list = field(t, 'm' .. id) or ''
  for entry = 1, #list / ENTRY_BYTES do
    setStepField(t, fieldOf(list, entry, id), false)
  end
  setStepField(t, 'm' .. id, false)
  t.dues[id] = false
end

-- Works out the step's next record, and returns false on overflow. A write that does not add to the step may still be of zeros.
local function planStep(t, m, values, at, adds, ofZeros)
  if adds or ofZeros then
    t.nextStep = sumStep(adds and t.fields[t.stepPrefix .. t.ids[m]], values, at)
  else
    t.nextStep = placeStep(values, at)
  end
  return t.nextStep
end

local function putStep(t, m, replacesAll)
  local id, record = t.ids[m], t.nextStep
  if replacesAll then
    forgetSteps(t, id)
  end
  local name = t.stepPrefix .. id
  local old = t.fields[name]
  setStepField(t, name, record)
  if old and #old == #record then
    return
  end
  local list = field(t, 'm' .. id) or ''
  local before = #list / ENTRY_BYTES
  while before > 0 and stepOf(list, before) >= t.step do
    before = before - 1
  end
  setStepField(t, 'm' .. id, string.sub(list, 1, before * ENTRY_BYTES) .. t.stepBytes
    .. (#record > Board.VALUE_BYTES and '\0' or '\1') .. string.sub(list, (before + (old and 1 or 0)) * ENTRY_BYTES + 1))
  if before == 0 then
    t.dues[id] = t.step
  end
end

-- Adds before it removes, as `storeStates` does.
local function flushWindow(t)
  local stored, dropped, due, left = {}, {}, {}, {}
  for name in pairs(t.dirty) do
    local value, n = t.fields[name], #stored
    if value then
      stored[n + 1], stored[n + 2] = name, value
    else
      dropped[#dropped + 1] = name
    end
  end
  for id, step in pairs(t.dues) do
    local n = #due
    if step then
      due[n + 1], due[n + 2] = whole(step), id
    else
      left[#left + 1] = id
    end
  end
  callInPieces('HSET', t.steps, stored)
  callInPieces('ZADD', t.due, due)
  callInPieces('HDEL', t.steps, dropped)
  callInPieces('ZREM', t.due, left)
end
