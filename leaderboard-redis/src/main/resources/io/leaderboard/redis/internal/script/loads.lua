-- Fragment: writes a row that comes from a copy or a backup into the first table. The other tables are its totals.
-- Needs: AGGREGATION, APPLIED, OVERFLOW, TABLES, UNCHANGED, VALUES, addDecaying, call, change, currentStep, differs
-- Needs: forgetSteps, isBetter, moveTotal, place, placeStep, placeZeros, putStep, stateOf, sum, sumStep, tables

-- With `merges`, the member's own score counts as the later one. Otherwise the row replaces it.
local function loadRow(id, at, metadata, merges, onlyZeros)
  local BEST, LATEST, DECAYING_SUM = 1, 2, 3
  local t = tables[1]
  local adds = merges and (t.total or (AGGREGATION ~= BEST and AGGREGATION ~= LATEST))
  local current, offered = stateOf(t, id), (onlyZeros and placeZeros or place)(VALUES, at)
  local own, state, step = merges and current, offered, t.steps and placeStep(VALUES, at)
  if adds then
    state = sum(own, VALUES, at, AGGREGATION == DECAYING_SUM and addDecaying or nil)
  elseif own and (AGGREGATION == LATEST or not isBetter(VALUES, at, own)) then
    state = own
  end
  if step and (merges or onlyZeros) then
    step = sumStep(merges and currentStep(t, id), VALUES, at)
  end
  if not state or (t.steps and not step) then
    return OVERFLOW
  end

  if step then
    if current and not merges then
      forgetSteps(t, id)
    end
    putStep(t, id, step)
  end
  change(t, id, current, state)
  -- Both scores are in the totals, but only one of them counts.
  for n = 2, own and not adds and TABLES or 0 do
    local total = stateOf(tables[n], id)
    change(tables[n], id, total, total and (moveTotal(total, state == own and offered or own, false, total, 1) or total))
  end
  local moved = differs(current, state)
  local text = metadata and current and (t.texts[id] or call('HGET', t.metadata, id)) or ''
  local ofBest = AGGREGATION == BEST and not adds
  if metadata and (not own or (ofBest and moved) or (not ofBest and text == '')) then
    t.texts[id], moved = metadata, moved or metadata ~= text
  end
  return moved and APPLIED or UNCHANGED
end
