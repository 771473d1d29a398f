import { element, get, numbers } from "./api.js";
import { line, plain, write } from "./text.js";

// The live messages have only the top, so the answer is asked for again and again.
const REPEAT_MILLIS = 1_000;

/** The id of the member that is being followed. */
export let wanted = null;
let turn = 0;

/** Finds a name on the page as it is typed, and otherwise a name or an id in any letter case and spacing. */
function onPage(typed, entries) {
  const tidy = (text) => plain(text).trim().replace(/\s+/g, " ");
  const same = (text) => tidy(text).localeCompare(tidy(typed), undefined, { sensitivity: "accent" }) === 0;
  return (
    entries.find((entry) => entry.name === typed.trim()) ?? entries.find((entry) => same(entry.name) || same(entry.bizId))
  );
}

/** Stays with a member once it is found. Until then an exact id comes first, and only the service knows all ids. */
async function find(typed, entries) {
  let answer;
  for (const bizId of new Set([wanted, typed, typed.trim(), onPage(typed, entries)?.bizId].filter(Boolean))) {
    answer = await get("member", { bizId });
    // A text that is not a valid id can still be a name.
    const nobody = answer.code === 400 || (answer.code === 200 && !answer.data.entry);
    if (!nobody) break;
  }
  return answer;
}

function describe(typed, { code, msg, data }) {
  if (code === 400) return line`That is not a member id: ${msg}.`;
  if (code === 404 || code === 410) return line`This board does not exist.`;
  if (code !== 200) return line`Ranks cannot be looked up for now. Trying again…`;
  if (!data.entry) return line`No member has the id "${typed}". Names are found only on this page.`;
  const { name, rank, score } = data.entry;
  const place = data.rankMargin
    ? line`about number ${numbers.format(rank)} (±${numbers.format(data.rankMargin)})`
    : line`number ${numbers.format(rank)}`;
  return [...line`${name} is `, ...place, ...line` of ${numbers.format(data.total)}, with ${numbers.format(score)}`];
}

function describeNeighbour({ rank, name, score }, index) {
  const neighbour = document.createElement("span");
  neighbour.append(...line`${numbers.format(rank)}. ${name}: ${numbers.format(score)}`);
  return index === 0 ? [neighbour] : [" · ", neighbour];
}

export function startLookUp(entriesOnPage, redraw) {
  async function follow(typed, ownTurn) {
    if (!document.hidden) {
      const answer = await find(typed, entriesOnPage());
      if (turn !== ownTurn) return;
      wanted = answer.data?.entry?.bizId ?? wanted;
      redraw();
      write(element("found"), describe(typed, answer));
      write(element("neighbours"), (answer.data?.neighbours ?? []).flatMap(describeNeighbour));
    }
    setTimeout(() => turn === ownTurn && follow(typed, ownTurn), REPEAT_MILLIS);
  }

  element("lookup").onsubmit = (event) => {
    event.preventDefault();
    wanted = element("member").value;
    element("found").textContent = element("neighbours").textContent = "";
    redraw();
    follow(wanted, ++turn);
  };
}
