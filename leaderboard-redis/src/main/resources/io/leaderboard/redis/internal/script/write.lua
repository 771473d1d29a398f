-- Applies a batch of submissions, or one of corrections. `batch` has the keys, the arguments and the reply.
-- Needs: Code, Has, anyClosed, banned, codes, countEvent, done, hasAttempt, isCounted, score, storeEvents, useAttempt
--#include batch
--#include bans
--#include score
--#include event-ids --#if EVENTS

local function apply(i, m) --#inline
  if Has.EVENTS
      and isCounted(i) --#if EVENTS
  then
    codes[i] = Code.DUPLICATE
  elseif banned and banned[m] then
    codes[i] = Code.BANNED
  elseif codes[i] == Code.APPLIED and anyClosed then
    codes[i] = Code.CLOSED
--#if ATTEMPTS
  elseif codes[i] == Code.APPLIED and not hasAttempt(m) then
    codes[i] = Code.NO_ATTEMPTS
--#end
  elseif codes[i] == Code.APPLIED then
    score(i, m)
--#if ATTEMPTS or EVENTS
    if codes[i] ~= Code.OVERFLOW then
      useAttempt(m) --#if ATTEMPTS
      countEvent(i) --#if EVENTS
    end
--#end
  end
end

--#include decide
--#include commit
storeEvents() --#if EVENTS
return done
