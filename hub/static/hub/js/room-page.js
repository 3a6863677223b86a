/** A room's page. All that it shows follows from the latest `room` message. */

/** @import { Boards, Race, Room, Send } from "./races/news.js" */

import { announceBadges } from "./badges.js";
import { Connection, SIGNED_OUT } from "./connection.js";
import { byId } from "./dom.js";
import { fill } from "./http.js";
import { FinalBoards } from "./races/final-boards.js";
import { Lobby } from "./races/lobby.js";
import { RaceView } from "./races/race-view.js";
import { colourOf } from "./races/tents.js";
import { wireCopyButtons } from "./share.js";

const HEARTBEAT_MS = 8000;
const RETRY_MS = 1000;
/** Errors after which the socket connects again by itself. */
const PASSING = new Set(["silent", "renewed"]);
/** Lets the last finisher watch their board light up before the results replace it. */
const ADMIRE_MS = 1500;

const { code, url = "", exitUrl = "" } = byId("room").dataset;
const notice = byId("room-notice");
let noticeTimer = 0;
let ownSeat = 0;
/** @type {Room | null} */
let room = null;
/** @type {Boards | null} */
let boards = null;
/** @type {RaceView | null} */
let raceView = null;
/** @type {FinalBoards | null} */
let finalBoards = null;
/** Names what the page was last built for, so that it is rebuilt only when that changes. */
let scene = "";
let isBuilding = false;

const connection = new Connection(
  {
    path: () => `/ws/v1/rooms/${code}/`,
    onMessage,
    onLost: () => say(gettext("Reconnecting… Your seat is kept."), Infinity),
    onClosed,
  },
  HEARTBEAT_MS,
);

/** @type {Send} */
function send(request) {
  if (connection.isOpen) connection.send(request);
  else draw();
}

const lobby = new Lobby(send);
wireCopyButtons(byId("between"));
connection.open();

/** @param {any} message */
function onMessage(message) {
  if (message.type === "welcome") {
    ownSeat = message.seat;
    say("");
    return;
  }
  if (message.type === "error" && !PASSING.has(message.code)) say(message.message);
  else if (message.type === "room") room = message;
  else if (message.type === "progress") advance(message.lanes);
  else if (message.type === "boards") watch(message);
  draw(message.type === "room" || message.type === "error");
}

/** @param {number} closeCode */
function onClosed(closeCode) {
  // The page at the room's own address says why one can no longer be in it.
  if (closeCode !== SIGNED_OUT) return location.assign(closeCode === 1000 ? exitUrl : url);
  room = null;
  say("");
  showSignedOut();
  returnIfSignedIn();
  document.addEventListener("visibilitychange", returnIfSignedIn);
}

/** The player may have signed in, or a guest signed up, in another tab. */
async function returnIfSignedIn() {
  const signInUrl = byId("sign-in").getAttribute("href") ?? "";
  const response = await fetch(signInUrl, { method: "HEAD" }).catch(() => null);
  if (response?.redirected) location.assign(url);
}

function showSignedOut() {
  raceView?.close();
  raceView = null;
  byId("race").hidden = byId("between").hidden = true;
  byId("signed-out").hidden = false;
  byId("signed-out").querySelector("h1")?.focus();
}

/** @param {[number, number, number][]} moved */
function advance(moved) {
  for (const [seat, progress, score] of moved) {
    const lane = room?.race?.lanes.find((each) => each.seat === seat);
    if (lane) Object.assign(lane, { progress, score });
  }
}

/** @param {Boards} news */
function watch(news) {
  if (news.view) boards = news;
  else if (boards?.race === news.race) Object.assign(boards.glimpses, news.glimpses);
}

function draw(withLobby = true) {
  if (!room) return;
  if (withLobby) lobby.draw(room, ownSeat);
  if (room.race && scene.startsWith(`race ${room.race.number} `)) {
    raceView?.draw(room, room.race, boards);
  }
  if (room.race && scene.startsWith(`results ${room.race.number} `)) {
    finalBoards?.draw(room.race, boards);
  }
  if (!isBuilding && sceneOf(room) !== scene) build();
}

/** @param {Room} room */
function sceneOf({ phase, race }) {
  if (!race) return "lobby";
  if (phase === "results") return `results ${race.number} ${JSON.stringify(race.lanes)}`;
  const own = race.lanes.find(({ seat }) => seat === ownSeat);
  return `race ${race.number} ${own && own.outcome !== "abandoned" ? "table" : "stand"}`;
}

async function build() {
  isBuilding = true;
  if (raceView && room?.phase === "results") await pause(ADMIRE_MS);
  const latest = room;
  if (!latest) return;
  const wanted = sceneOf(latest);
  raceView?.close();
  raceView = finalBoards = null;
  const show = latest.phase === "results" ? showResults : showRace;
  if (!latest.race || (await show(latest.race).catch(() => false))) scene = wanted;
  else await pause(RETRY_MS);
  isBuilding = false;
  if (room) draw();
  else showSignedOut(); // Again, over whatever was on its way.
}

/** @param {Race} race */
async function showRace({ number }) {
  if ((await fill(byId("race"), `${url}${number}/table/`)) !== "filled") return false;
  byId("between").hidden = true;
  byId("results").replaceChildren();
  byId("race").hidden = false;
  scrollTo(0, 0);
  raceView = await RaceView.open(ownSeat, send);
  return true;
}

/** @param {Race} race */
async function showResults({ number }) {
  const results = byId("results");
  if ((await fill(results, `${url}${number}/results/`)) !== "filled") return false;
  for (const row of results.querySelectorAll(`[data-seat="${ownSeat}"]`)) row.classList.add("own");
  for (const line of results.querySelectorAll("path")) {
    if (room) line.style.setProperty("--tent", colourOf(room, Number(line.dataset.racer)));
  }
  announceBadges(results.querySelector("table"));
  byId("race").hidden = true;
  byId("race").replaceChildren();
  results.hidden = byId("between").hidden = false;
  if (!scene.startsWith("results")) {
    scrollTo(0, 0);
    results.querySelector("h2")?.focus({ preventScroll: true });
  }
  finalBoards = await FinalBoards.open();
  return true;
}

/**
 * @param {string} text
 * @param {number} forMs
 */
function say(text, forMs = 6000) {
  clearTimeout(noticeTimer);
  notice.textContent = text;
  if (forMs < Infinity) noticeTimer = setTimeout(() => notice.replaceChildren(), forMs);
}

/** @param {number} ms */
function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
