-- Fragment: everything that one member has in a table, as one string. That is its state and its metadata, and in a window
-- its list of steps and each step's record, each after its length. The row of a member that is not ranked is ''.
-- Needs: ENTRY_BYTES, Has, change, damaged, describe, field, fieldOf, forgetSteps, setStepField, stepOf, textOf
--#include changes
--#include window --#if WINDOW
-- With a list of steps, the row has only those.
local function readRow(t, m, steps)
  local state, text = t.after[m], ''
  if not state then
    return ''
  end
  state = describe(state) --#if PACKED
  text = textOf(t, m) --#if METADATA
  local parts = { struct.pack('>Bc0Hc0', #state, state, #text, text) }
--#if WINDOW
  if t.steps then
    local list = steps or field(t, 'm' .. t.ids[m]) or damaged(t.steps, 'does not match ' .. t.due)
    parts[2] = struct.pack('>I4c0', #list, list)
    for entry = 1, #list / ENTRY_BYTES do
      local step = field(t, fieldOf(list, entry, t.ids[m]))
      parts[entry + 2] = struct.pack('>Bc0', #step, step)
    end
  end
--#end
  return table.concat(parts)
end

local function writeRow(t, m, row)
--#if WINDOW
  local id = t.ids[m]
  if t.steps and t.after[m] then
    forgetSteps(t, id)
  end
--#end
  if row == '' then
    return change(t, m, false)
  end
  local state, text, at = struct.unpack('>Bc0Hc0', row)
  change(t, m, Has.EXACT and state or (struct.unpack('>d', state)))
  t.texts[m], t.changed = text, true --#if METADATA
--#if WINDOW
  if t.steps then
    local list, step
    list, at = struct.unpack('>I4c0', row, at)
    for entry = 1, #list / ENTRY_BYTES do
      step, at = struct.unpack('>Bc0', row, at)
      setStepField(t, fieldOf(list, entry, id), step)
    end
    setStepField(t, 'm' .. id, list)
    t.dues[id] = stepOf(list, 1)
  end
--#end
end
