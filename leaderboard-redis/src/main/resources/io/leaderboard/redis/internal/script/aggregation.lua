-- Fragment: how a write combines with a member's state. `combine` returns the next state, or nil on overflow.
-- Needs: Has, Kind, hasSameScore, isBetter, place, sum, textOf
--#if CORRECTION
local function combine(current, values, at, kind)
  local stays = current and kind ~= Kind.PUT and (kind == Kind.PUT_IF_ABSENT or hasSameScore(values, at, current))
  return stays and current or place(values, at)
end
--#elseif BEST
local function combine(current, values, at) --#inline
  return current and not isBetter(values, at, current) and current or place(values, at)
end
--#elseif LATEST
local function combine(current, values, at) --#inline
  return current and hasSameScore(values, at, current) and current or place(values, at)
end
--#else
local combine = sum
--#end

-- Gives a member the write's metadata if that is due, and returns whether this changes it. Under BEST, metadata belongs to
-- the best submission. Otherwise it stays until a write brings other metadata.
local function noteMetadata(t, m, kind, given, moved)
  local keeps = not (Has.BEST and moved) and (given == '' or kind == Kind.PUT_IF_ABSENT or (Has.BEST and kind == Kind.SUBMIT))
  if t.after[m] and (keeps or given == textOf(t, m)) then
    return false
  end
  t.texts[m], t.changed = given, true
  return true
end
