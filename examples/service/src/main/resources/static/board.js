import { element, get, numbers, parse, rankKey, url } from "./api.js";
import { startLookUp, wanted } from "./lookup.js";
import { line, plain, write } from "./text.js";

const RETRY_MILLIS = 1_000;
// The service sends at least a ping every 5 s.
const SILENCE_MILLIS = 8_000;
const NO_STORE = "The service cannot read from Redis, and will keep trying.";
const NO_CONNECTION = "Scores may be out of date: the connection is lost. Reconnecting…";
const SLIDE = { duration: 400, easing: "ease" };

const rows = new Map();
let entries = [];
let dataLost = false;

function apply(message) {
  if (message.type === "diff") {
    for (const { index, entry } of message.changes) {
      if (entry) entries[index] = entry;
    }
    entries.length = message.size;
  } else if (message.freshness !== "UNAVAILABLE") {
    entries = message.rankList;
  }
  if (message.freshness !== "UNAVAILABLE") dataLost = message.degradations?.includes("DATA_LOST") ?? false;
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
  // Where each moving row is right now, which may be in the middle of a slide.
  const starts = entries.map((entry, index) => {
    const row = rows.get(entry.bizId);
    return row && Number(row.style.getPropertyValue("--index")) !== index ? getComputedStyle(row).transform : null;
  });
  entries.forEach((entry, index) => {
    const row = rows.get(entry.bizId) ?? element("row").content.firstElementChild.cloneNode(true);
    rows.set(entry.bizId, row);
    if (board.children[index] !== row) board.insertBefore(row, board.children[index] ?? null);
    fill(row, entry, index);
    if (starts[index]) slide(row, starts[index]);
  });
  board.style.setProperty("--rows", entries.length);
}

/** Unlike a CSS transition, this animation goes on when the row is moved in the document. */
function slide(row, start) {
  row.getAnimations().forEach((earlier) => earlier.cancel());
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) row.animate([{ transform: start, offset: 0 }], SLIDE);
}

function fill(row, entry, index) {
  const share = entries[0].score > 0 ? Math.max(0, Math.min(1, entry.score / entries[0].score)) : 0;
  row.style.setProperty("--index", index);
  row.style.setProperty("--share", `${100 * share}%`);
  row.dataset.rank = entry.rank;
  row.classList.toggle("found", entry.bizId === wanted);
  row.querySelector(".rank").textContent = entry.rank;
  row.querySelector(".name").textContent = plain(entry.name);
  row.querySelector(".id").textContent = entry.name === entry.bizId ? "" : plain(entry.bizId);
  row.querySelector(".score").textContent = numbers.format(entry.score);
}

/** Shows why the page is not live, or nothing. A loss of data is shown in either case. */
function warn(...cause) {
  const loss = dataLost ? [cause.length ? " " : "", "Redis has lost data, so scores may be missing."] : [];
  write(element("banner"), [...cause, ...loss]);
  element("banner").hidden = !element("banner").textContent;
  document.body.classList.toggle("stale", !element("banner").hidden);
  if (cause.length) element("status").textContent = "Not live";
}

function show(message) {
  apply(message);
  draw();
  const live = message.freshness === "LIVE";
  element("empty").hidden = !live || entries.length > 0;
  element("boards").hidden = true;
  if (live) {
    warn();
    element("status").textContent = `Live · ${numbers.format(message.total)} ranked`;
  } else if (message.freshness === "STALE") {
    const asOf = new Date(message.asOf).toLocaleString();
    warn(NO_STORE, ...line` Scores may be out of date: this is the board as of ${asOf}.`);
  } else {
    warn(NO_STORE, " Scores are unavailable for now.");
  }
}

/** Uses a WebSocket, because a browser keeps only six ordinary connections to a host, over all its tabs. */
function connect() {
  const address = new URL(url("ws", { mode: "diff" }), location);
  address.protocol = address.protocol.replace("http", "ws");
  const socket = new WebSocket(address);
  let silence = setTimeout(silent, SILENCE_MILLIS);
  let heard = false;

  function silent() {
    socket.onclose = socket.onmessage = null;
    socket.close();
    warn("Scores may be out of date: the service does not answer. Reconnecting…");
    reconnect();
  }

  socket.onclose = async () => {
    clearTimeout(silence);
    // Finding the cause can take seconds, in which the page must not claim to be live.
    if (heard) warn(NO_CONNECTION);
    if (await explainLoss()) reconnect();
  };
  socket.onmessage = (event) => {
    heard = true;
    clearTimeout(silence);
    silence = setTimeout(silent, SILENCE_MILLIS);
    const message = parse(event.data);
    if (message.type !== "ping") show(message);
  };
}

function reconnect() {
  setTimeout(connect, RETRY_MILLIS * (1 + Math.random()));
}

/** A script cannot see why a WebSocket was refused, so this asks again. Returns whether another try can succeed. */
async function explainLoss() {
  const answer = await get("member", { bizId: "-" });
  if (answer.code === 404 || answer.code === 410) {
    warn(...(answer.code === 404 ? line`There is no board "${rankKey}".` : line`The board "${rankKey}" has been deleted.`));
    await showBoards();
    return false;
  }
  const stream = await fetch(url("stream"), { method: "HEAD", signal: AbortSignal.timeout(5_000) }).catch(() => null);
  if (stream?.status === 429) {
    warn("The service has as many viewers as it can take. Waiting for a free place…");
    await showBoards();
  } else {
    warn(NO_CONNECTION);
  }
  return true;
}

async function showBoards() {
  const links = ((await get("boards")).data ?? []).map((name) => {
    const link = document.createElement("a");
    link.href = `?${new URLSearchParams({ rankKey: name })}`;
    link.textContent = name;
    return link;
  });
  element("boards").replaceChildren("Boards:", ...links);
  element("boards").hidden = links.length === 0;
}

if (rankKey !== "gifts") document.title = element("title").textContent = rankKey;
startLookUp(() => entries, draw);
connect();
