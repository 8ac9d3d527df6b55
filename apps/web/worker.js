// Plays the server's part for the page in one file: it answers the routes, and runs the steps in
// between. connection.js is the other end.

import { hasRung } from "./bell.js";
import { checked, startCore } from "./core.js";

/** @typedef {import("./connection.js").ToWorker} ToWorker */
/** @typedef {import("./draft_store.js").StoredDraft} StoredDraft */

/** A step that is shorter than this is never interrupted. */
const MILLISECONDS_BETWEEN_BELLS = 50;
/** After a longer step the page gets a moment to fetch its frame, so as not to interrupt the next. */
const SLOW_STEP_MILLISECONDS = 30;
const WAIT_MILLISECONDS = 100;
/** After an interruption it gets longer, or each new frame on a slow device would cause the next. */
const WAIT_AFTER_BELL_MILLISECONDS = 1000;

/** @type {(message: import("./connection.js").FromWorker, transfer?: Transferable[]) => void} */
const tell = (message, transfer = []) => postMessage(message, { transfer });

/** @type {import("built/core.js").CoreViewer} */
let viewer;
/** @type {Map<string, StoredDraft>} */
let leftBehind = new Map();
let bells = { any: "", command: "" };
let lastListened = 0;
let lastState = "";
let timer = 0;
let restUntil = 0;
let wasRung = false;

function publishState() {
  const state = new TextDecoder().decode(checked(viewer.state()));
  if (state !== lastState) tell({ state });
  lastState = state;
}

/** @param {string} bell Returns whether the work may go on. */
function attend(bell) {
  if (performance.now() - lastListened < MILLISECONDS_BETWEEN_BELLS) return true;
  publishState();
  wasRung = hasRung(bell);
  if (wasRung) return false;
  lastListened = performance.now();
  return true;
}

/** What viewer_binding.cpp calls. */
const host = {
  attendStep: () => attend(bells.any),
  attendInquiry: () => attend(bells.command),
  /** @type {(key: string, name: string, text: Uint8Array) => void} */
  keepDraft: (key, name, text) => tell({ keep: { key, name, text } }),
  dropDraft: (/** @type {string} */ key) => tell({ drop: key }),
  leftBehind: () =>
    [...leftBehind.values()].map(({ id, name, time }) => ({
      id,
      name,
      secondsOld: (Date.now() - time) / 1000,
    })),
  readDraft: (/** @type {string} */ id) => leftBehind.get(id)?.text,
  discardDraft: (/** @type {string} */ id) => leftBehind.delete(id) && tell({ discard: id }),
};

/** @param {number} milliseconds */
function planTurn(milliseconds) {
  clearTimeout(timer);
  timer = self.setTimeout(takeTurn, Math.max(milliseconds, restUntil - performance.now()));
}

function takeTurn() {
  const start = (lastListened = performance.now());
  wasRung = false;
  const wait = viewer.takeTurn();
  publishState();
  const wasSlow = performance.now() - start > SLOW_STEP_MILLISECONDS;
  const rest = wasRung ? WAIT_AFTER_BELL_MILLISECONDS : WAIT_MILLISECONDS;
  if (wasSlow) restUntil = performance.now() + rest;
  if (wait >= 0) planTurn(Math.ceil(wait));
}

/** @param {NonNullable<ToWorker["request"]>} request */
async function answer({ id, method, route, parameters, body }) {
  let reply;
  try {
    const bytes = body ? new Uint8Array(await body.arrayBuffer()) : "";
    lastListened = performance.now();
    reply = checked(viewer.answer(method, route, parameters, bytes));
  } catch (error) {
    // Any other kind, such as a full stack, has left the C++ in the middle of its work.
    if (!(error instanceof Error) || error.name !== "Error") throw error;
    reply = { status: 400, pieces: [new TextEncoder().encode(error.message)] };
  }
  publishState();
  tell(
    { reply: { id, ...reply } },
    reply.pieces.map(({ buffer }) => buffer),
  );
  const { snapshot } = Object.fromEntries(parameters);
  if (route === "api/frame" && Number(snapshot) === JSON.parse(lastState).snapshot) restUntil = 0;
}

/** @param {ToWorker} message */
async function receive(message) {
  if (message.drafts) leftBehind = new Map(message.drafts.map((draft) => [draft.id, draft]));
  if (message.memory) {
    viewer = new (await starting).Viewer(host, message.memory);
    publishState();
  }
  bells = message.bells ?? bells;
  if (message.request) await answer(message.request);
}

const starting = startCore();
let received = Promise.resolve();
let unanswered = 0;
addEventListener("message", ({ data }) => {
  clearTimeout(timer);
  unanswered++;
  received = received
    .then(() => receive(data))
    .then(() => void (--unanswered === 0 && planTurn(0)))
    .catch(reportError);
});
