import { element, get, numbers, parse, rankKey, url } from "./api.js";
import { startLookUp, wanted } from "./lookup.js";

const RETRY_MILLIS = 1_000;
// The service sends at least a ping every 15 s.
const SILENCE_MILLIS = 35_000;
const SLIDE = { duration: 400, easing: "ease" };

const rows = new Map();
let entries = [];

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
    warn(message.degradations?.includes("DATA_LOST") ? "The store has lost data, so scores may be missing." : "");
    element("status").textContent = `Live · ${numbers.format(message.total)} ranked`;
    element("boards").hidden = true;
  } else if (message.freshness === "STALE") {
    warn(`Scores may be out of date: this is the board as of ${new Date(message.asOf).toLocaleTimeString()}.`);
  } else {
    warn("Scores are unavailable for now.");
  }
}

/** Uses a WebSocket, because a browser keeps only six ordinary connections to a host, over all its tabs. */
function connect() {
  const address = new URL(url("ws", { mode: "diff" }), location);
  address.protocol = address.protocol.replace("http", "ws");
  const socket = new WebSocket(address);
  let silence = setTimeout(lost, SILENCE_MILLIS);

  async function lost() {
    socket.onclose = socket.onmessage = null;
    socket.close();
    clearTimeout(silence);
    if (await explainLoss()) setTimeout(connect, RETRY_MILLIS * (1 + Math.random()));
  }

  socket.onclose = lost;
  socket.onmessage = (event) => {
    clearTimeout(silence);
    silence = setTimeout(lost, SILENCE_MILLIS);
    const message = parse(event.data);
    if (message.type !== "ping") show(message);
  };
}

/** A script cannot see why a WebSocket was refused, so this asks again. Returns whether another try can succeed. */
async function explainLoss() {
  const answer = await get("member", { bizId: "-" });
  if (answer.code === 404 || answer.code === 410) {
    warn(answer.code === 404 ? `There is no board "${rankKey}".` : `The board "${rankKey}" has been deleted.`);
    await showBoards();
    return false;
  }
  const stream = await fetch(url("stream"), { method: "HEAD", signal: AbortSignal.timeout(5_000) }).catch(() => null);
  if (stream?.status === 429) {
    warn("The service has as many viewers as it can take. Waiting for a free place…");
    await showBoards();
  } else {
    warn("Scores may be out of date: the connection is lost. Reconnecting…");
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
