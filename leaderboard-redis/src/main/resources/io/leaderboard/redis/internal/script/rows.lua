-- Fragment: everything that one member has in a table, as one string. That is its state and its metadata, and in a window
-- its list of steps and each step's record, each after its length. The row of a member that is not ranked is ''.
-- Needs: ENTRY_BYTES, INDEXED, call, change, damaged, field, fieldOf, forgetSteps, setStepField, stateOf, stepOf
local function readRow(t, id)
  local state = stateOf(t, id)
  if not state then
    return ''
  end
  local text = t.metadata and (t.texts[id] or call('HGET', t.metadata, id)) or ''
  state = INDEXED and state or struct.pack('>d', state)
  local row = struct.pack('>Bc0Hc0', #state, state, #text, text)
  if not t.steps then
    return row
  end
  local list = field(t, 'm' .. id) or damaged(t.steps, 'does not match ' .. t.due)
  local parts = { row, struct.pack('>I4c0', #list, list) }
  for entry = 1, #list / ENTRY_BYTES do
    local step = field(t, fieldOf(list, entry, id))
    parts[entry + 2] = struct.pack('>Bc0', #step, step)
  end
  return table.concat(parts)
end

local function writeRow(t, id, row)
  local current = stateOf(t, id)
  if current and t.steps then
    forgetSteps(t, id)
  end
  if row == '' then
    return change(t, id, current, false)
  end
  local state, text, at = struct.unpack('>Bc0Hc0', row)
  change(t, id, current, INDEXED and state or (struct.unpack('>d', state)))
  if t.texts then
    t.texts[id] = text
  end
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
end
