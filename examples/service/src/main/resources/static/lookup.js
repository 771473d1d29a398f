import { element, get, numbers } from "./api.js";

// The live messages have only the top, so the answer is asked for again and again.
const REPEAT_MILLIS = 1_000;

/** The id of the member that is being followed. */
export let wanted = null;
let turn = 0;

/** Finds an id as it is typed, and otherwise a name or an id on the page in any letter case. */
function idOf(typed, entries) {
  const same = (text) => text.localeCompare(typed.trim(), undefined, { sensitivity: "accent" }) === 0;
  const match =
    entries.find((entry) => entry.bizId === typed) ?? entries.find((entry) => same(entry.name) || same(entry.bizId));
  return match?.bizId ?? typed.trim();
}

/** Returns the line about the member, and the line about its neighbours. */
function describe(bizId, { code, msg, data }) {
  if (code === 400) return [`That is not a member id: ${msg}.`, ""];
  if (code === 404 || code === 410) return ["This board does not exist.", ""];
  if (code !== 200) return ["Ranks cannot be looked up for now. Trying again…", ""];
  const { entry, rankMargin, neighbours, total } = data;
  if (!entry) return [`No member has the id "${bizId}". Names are found only on this page.`, ""];
  const place = `${rankMargin ? "about " : ""}number ${numbers.format(entry.rank)}`;
  const margin = rankMargin ? ` (±${numbers.format(rankMargin)})` : "";
  return [
    `${entry.name} is ${place}${margin} of ${numbers.format(total)}, with ${numbers.format(entry.score)}`,
    neighbours.map((other) => `${numbers.format(other.rank)}. ${other.name}: ${numbers.format(other.score)}`).join(" · "),
  ];
}

async function follow(ownTurn) {
  if (!document.hidden) {
    const lines = describe(wanted, await get("member", { bizId: wanted }));
    if (turn !== ownTurn) return;
    // A screen reader would read out even an unchanged text.
    if (element("found").textContent !== lines[0]) element("found").textContent = lines[0];
    element("neighbours").textContent = lines[1];
  }
  setTimeout(() => turn === ownTurn && follow(ownTurn), REPEAT_MILLIS);
}

export function startLookUp(entriesOnPage, redraw) {
  element("lookup").onsubmit = (event) => {
    event.preventDefault();
    wanted = idOf(element("member").value, entriesOnPage());
    element("found").textContent = element("neighbours").textContent = "";
    redraw();
    turn++;
    if (wanted) follow(turn);
  };
}
