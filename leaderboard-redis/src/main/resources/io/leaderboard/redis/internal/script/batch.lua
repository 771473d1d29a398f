-- Fragment: the start of every script that applies a batch of writes exactly once. All of the writes go to the same tables.
-- KEYS: state; the list of tables; each table's keys; what later fragments take
-- ARGV: owner, writer's field, header; a string of each write's code from the caller, then each one's member's number,
--       then each one's kind, all as bytes; a value for each write; each table's size field and floor field; the members' ids in one
--       string, each after its length;
--       what later fragments take; fields of the state to set, with their values
-- Reply: status, server's milliseconds, and for DONE a code byte a write followed by the earlier state of each
--        member that had one in the first table, and then the shard's version. AGAIN means that the call moved a window on instead.
--        BEHIND, followed by the version, means that the shard lacks a version or a batch that the caller has seen there.
--        NOT_OPEN is followed by the shard's version of the exclusions if that is newer than the caller's.
-- Needs: OWNER, Reply, STATE, call, inspect, isSameBoard
local WRITER, HEADER, codes, VALUES, FIELDS_AT = ARGV[2], ARGV[3], { string.byte(ARGV[4], 1, -1) }, ARGV[5], 6
local SEQUENCE, EXPIRES_AT, LEAST_VERSION, LEAST_SEQUENCE, EXCLUSIONS, RETENTION, MEMBERS, TARGETS, LIMIT, SAMPLED, headerAt =
  struct.unpack('>dddddddddd', HEADER)
local WRITES, argAt, time = #codes / 3, FIELDS_AT + 2 * TARGETS, call('TIME')
local micros = time[1] * 1000000 + time[2]
local now = math.floor(micros / 1000)

local state = inspect('HMGET', STATE, 'owner', 'status', 'version', 'bans', 'suspensions', WRITER, 'feed',
  'eventsUntil', --#if EVENTS
  unpack(ARGV, FIELDS_AT, argAt - 1))
local owner, status, version, hasBans, exclusions, record = state[1], state[2], tonumber(state[3]), state[4], state[5], state[6]
local feed = state[7]
local eventsUntil = tonumber(state[8] or 0) --#if EVENTS
local last = record and struct.unpack('>d', record) or 0
if owner and owner ~= OWNER and not isSameBoard(owner) then
  return { Reply.NOT_OPEN, now }
elseif last == SEQUENCE then
  return { Reply.DONE, now, string.sub(record, struct.size('dd') + 1), version }
elseif last > SEQUENCE or (not record and now > EXPIRES_AT) then
  return { Reply.OUTDATED, now }
elseif owner and owner ~= OWNER then
  -- This comes after the record, so that a batch that was applied before a change of settings gets its reply after it.
  return { Reply.NOT_OPEN, now }
elseif tonumber(exclusions or 0) > EXCLUSIONS then
  return { Reply.NOT_OPEN, now, tonumber(exclusions or 0) }
end

local function kindOf(i) --#inline
  return codes[2 * WRITES + i]
end

local JOINED_IDS = ARGV[argAt]
local ids = { struct.unpack(string.rep('>Hc0', MEMBERS), JOINED_IDS) }
ids[MEMBERS + 1], argAt = nil, argAt + 1
--#include targets
if status ~= 'open' then
  return { Reply.NOT_OPEN, now }
elseif version < LEAST_VERSION or last < LEAST_SEQUENCE then
  return { Reply.BEHIND, now, version }
end
--#include marks --#if LOG
--#include catch-up --#if WINDOW
--#include tracking --#if TRACKED
--#include logging --#if SUBMISSIONS
