-- Fragment: moves the edges of an exact top up, and stores them.
-- Needs: ORDER_RECORD, STATE, call, isAhead, whole

-- Keeps at most about `most` members in order, or with 0 all. A refill goes on under the new edges, because it reads
-- them in each step.
local function trimOrder(t, most)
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

local function storeOrder(t)
  local record =
    struct.pack(ORDER_RECORD, t.ordered, t.sampled, #t.readEdge, t.readEdge, #t.writeEdge, t.writeEdge) .. t.cursor
  if record ~= t.record then
    call('HSET', STATE, t.orderField, record)
    t.record = record
  end
end
