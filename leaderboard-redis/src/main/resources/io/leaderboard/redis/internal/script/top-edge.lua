-- Fragment: moves the edges of an exact top up, and stores them.
-- Needs: Board, ORDER_RECORD, STATE, call, isAhead, whole
--#include top-table

-- Keeps at most about `most` members in order, or with 0 all. A refill goes on under the new edges, because it reads
-- them in each step.
local function trimOrder(t, most) --#inline
  local MAX_TRIMMED, MAX_SLACK = 1000, 64
  if t.ordered == t.size then
    t.readEdge, t.writeEdge, t.cursor = '', '', ''
  end
  if most > 0 and t.ordered - most > math.min(MAX_SLACK, most / 16) then
    t.ordered = math.max(most, t.ordered - MAX_TRIMMED)
    local first = whole(t.ordered)
    t.writeEdge = call('ZRANGE', t.ranks, first, first)[1]
    call('ZREMRANGEBYRANK', t.ranks, first, '-1')
    if isAhead(t.writeEdge, t.readEdge) then
      t.readEdge = t.writeEdge
    end
  end
end

local function storeOrder(t) --#inline
  local record =
    struct.pack(ORDER_RECORD, t.ordered, t.sampled, #t.readEdge, t.readEdge, #t.writeEdge, t.writeEdge) .. t.cursor
  if record ~= t.record then
    call('HSET', STATE, t.orderField, record)
    t.record = record
  end
end

-- An edge is a position and so has a member's id. This moves an edge that has an erased one up to the next member.
local function forgetInEdges(t, erased)
  local function hasErased(edge)
    return erased[string.sub(edge, Board.KEY_BYTES + 1)]
  end
  local function above(edge)
    return call('ZREVRANGEBYLEX', t.ranks, '(' .. edge, '-', 'LIMIT', '0', '1')[1] or string.sub(edge, 1, Board.KEY_BYTES) .. '\0'
  end
  if hasErased(t.readEdge) then
    t.readEdge = above(t.readEdge)
  end
  if hasErased(t.writeEdge) then
    t.writeEdge = above(t.writeEdge)
    t.ordered = t.ordered - call('ZREM', t.ranks, t.writeEdge)
    t.readEdge = isAhead(t.writeEdge, t.readEdge) and t.writeEdge or t.readEdge
  end
  storeOrder(t)
end
