-- Fragment: decides each write of a batch in memory, and makes the reply. `apply` gets the numbers of the write and of its
-- member, and replaces the caller's code for the write by the outcome.
-- Needs: Code, WRITES, apply, codes, describe, entryOf, noteInLog, tables
local states, earlier, ranked = tables[1] and tables[1].after, { '' }, 0
for i = 1, WRITES do
  local m = codes[WRITES + i]
  local previous = states and states[m]
  local entry = entryOf(i, m) --#if SUBMISSIONS
  apply(i, m)
  noteInLog(i, m, entry) --#if SUBMISSIONS
  if previous then
    codes[i], ranked = codes[i] + Code.WAS_RANKED, ranked + 1
    earlier[ranked] = describe(previous)
  end
end
local reply = string.char(unpack(codes, 1, WRITES)) .. table.concat(earlier)
