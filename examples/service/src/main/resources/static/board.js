const rankKey = new URLSearchParams(location.search).get("rankKey") ?? "gifts";
const element = (id) => document.getElementById(id);
const numbers = new Intl.NumberFormat(undefined, { maximumFractionDigits: 18 });
const RETRY_MILLIS = 1_000;
// The service sends at least a ping every 15 s.
const SILENCE_MILLIS = 35_000;

const rows = new Map();
let entries = [];
let wanted = null;

/** Keeps scores as text: a JavaScript number would round those above 2^53. */
function parse(json) {
  return JSON.parse(json, (key, value, context) => (key === "score" ? (context?.source ?? value) : value));
}

function url(path, parameters) {
  return `api/rank/v1/${path}?${new URLSearchParams({ rankKey, ...parameters })}`;
}

function apply(message) {
  if (message.type === "diff") {
    for (const { index, entry } of message.changes) {
      if (entry) entries[index] = entry;
    }
    entries.length = message.size;
  } else if (message.freshness !== "UNAVAILABLE") {
    entries = message.rankList;
  }
}

function draw() {
  const shown = new Set(entries.map((entry) => entry.bizId));
  for (const [id, row] of rows) {
    if (!shown.has(id)) {
      row.remove();
      rows.delete(id);
    }
  }
  const board = element("board");
  const ordered = entries.map((entry, index) => {
    const row = rows.get(entry.bizId) ?? element("row").content.firstElementChild.cloneNode(true);
    rows.set(entry.bizId, row);
    if (board.children[index] !== row) board.insertBefore(row, board.children[index] ?? null);
    if (!row.style.getPropertyValue("--index")) row.style.setProperty("--index", index + 1);
    return row;
  });
  // A row that has been moved in the document slides only once it has been laid out at its old place.
  board.getBoundingClientRect();
  ordered.forEach((row, index) => fill(row, entries[index], index));
  board.style.setProperty("--rows", entries.length);
}

function fill(row, entry, index) {
  const share = entries[0].score > 0 ? Math.max(0, Math.min(1, entry.score / entries[0].score)) : 0;
  row.style.setProperty("--index", index);
  row.style.setProperty("--share", `${100 * share}%`);
  row.dataset.rank = entry.rank;
  row.classList.toggle("found", entry.bizId === wanted);
  row.querySelector(".rank").textContent = entry.rank;
  row.querySelector(".name").textContent = entry.name;
  row.querySelector(".id").textContent = entry.name === entry.bizId ? "" : entry.bizId;
  row.querySelector(".score").textContent = numbers.format(entry.score);
}

function warn(text) {
  element("banner").textContent = text;
  element("banner").hidden = !text;
  document.body.classList.toggle("stale", Boolean(text));
  if (text) element("status").textContent = "Not live";
}

function show(message) {
  apply(message);
  draw();
  const live = message.freshness === "LIVE";
  element("empty").hidden = !live || entries.length > 0;
  if (live) {
    warn("");
    element("status").textContent = `Live · ${numbers.format(message.total)} ranked`;
    const own = entries.find((entry) => entry.bizId === wanted);
    if (own) element("found").textContent = standing(wanted, own.rank, message.total);
  } else if (message.freshness === "STALE") {
    warn(`Scores may be out of date: this is the board as of ${new Date(message.asOf).toLocaleTimeString()}.`);
  } else {
    warn("Scores are unavailable for now.");
  }
}

/** Reconnects by itself, since EventSource gives up on an error status, such as a proxy's during a restart. */
function connect() {
  const source = new EventSource(url("stream", { mode: "diff" }));
  let silence = setTimeout(lost, SILENCE_MILLIS);

  async function lost() {
    source.close();
    clearTimeout(silence);
    if (element("banner").hidden) warn("Scores may be out of date: the connection is lost. Reconnecting…");
    const answer = await list({}).catch(() => null);
    if (answer?.code === 404) warn(answer.msg);
    else setTimeout(connect, RETRY_MILLIS * (1 + Math.random()));
  }

  source.onerror = lost;
  source.onmessage = (event) => {
    clearTimeout(silence);
    silence = setTimeout(lost, SILENCE_MILLIS);
    const message = parse(event.data);
    if (message.type !== "ping") show(message);
  };
}

async function list(parameters) {
  const response = await fetch(url("list", { size: 1, ...parameters }), { signal: AbortSignal.timeout(5_000) });
  return parse(await response.text());
}

function standing(bizId, rank, total) {
  return `${bizId} is number ${numbers.format(rank)} of ${numbers.format(total)}`;
}

async function describe(bizId) {
  const answer = await list({ bizId }).catch(() => ({ msg: "The service cannot be reached." }));
  if (answer.code !== 200) return answer.msg;
  const { myRank, myRankMargin, total, degradations } = answer.data;
  if (myRankMargin) return `${bizId} is about number ${numbers.format(myRank)} of ${numbers.format(total)}`;
  if (myRank !== null) return standing(bizId, myRank, total);
  return degradations.includes("OWN_ENTRY_DROPPED") ? "Ranks cannot be looked up for now." : `${bizId} is not ranked`;
}

element("lookup").onsubmit = async (event) => {
  event.preventDefault();
  const typed = element("member").value;
  const match = entries.find((entry) => entry.bizId === typed) ?? entries.find((entry) => entry.name === typed.trim());
  const bizId = (wanted = match?.bizId ?? typed.trim());
  draw();
  const text = bizId ? await describe(bizId) : "";
  if (wanted === bizId) element("found").textContent = text;
};

if (rankKey !== "gifts") document.title = element("title").textContent = rankKey;
connect();
