// Sends what the page would ask of a server to worker.js instead. It must run before the page.

import { BelledWorker } from "./belled_worker.js";
import { DraftStore } from "./draft_store.js";

/**
 * @typedef {object} ToWorker
 * @property {number} [memory] The budget, which comes first and starts the viewer.
 * @property {import("./draft_store.js").StoredDraft[]} [drafts]
 * @property {("any" | "command")[]} [ring] For BelledWorker.
 * @property {{any: string, command: string}} [bells] A step heeds the first, Identify the second.
 * @property {{id: number, method: string, route: string, parameters: string[][], body?: Blob}} [request]
 *
 * @typedef {object} FromWorker
 * @property {string} [state] Sent with every change.
 * @property {{id: number, status: number, pieces: Uint8Array<ArrayBuffer>[]}} [reply]
 * @property {{key: string, name: string, text: Uint8Array}} [keep]
 * @property {string} [drop]
 * @property {string} [discard]
 */

/** The page asks these by itself after every step, so they wait for the next pause between steps. */
const UNHURRIED = ["api/populations", "api/signpost"];
const MILLISECONDS_BEFORE_RINGING = 30;

/** @param {string} id */
const scriptOf = (id) => document.getElementById(id)?.textContent ?? "";

/** @returns {Worker} */
function startWorker() {
  // Firefox needs no relay, and now and then hangs where one worker starts another.
  if (navigator.userAgent.includes("Firefox")) return new BelledWorker(scriptOf("worker"));
  const relay = new Worker(`data:text/javascript,${encodeURIComponent(scriptOf("relay"))}`);
  relay.postMessage(scriptOf("worker"));
  return relay;
}

const worker = startWorker();
const drafts = new DraftStore();
/** @type {Map<number, (response: Response) => void>} */
const unanswered = new Map();
let requests = 0;
/** @type {import("../viewer/page/server.js").State | undefined} */
let state;
let failure = "";
const changes = new EventTarget();

/** @param {ToWorker} message */
const tell = (message) => worker.postMessage(message);
const failed = () => new Response(failure, { status: 500 });

const mebibytes = Number(new URLSearchParams(location.hash.slice(1)).get("memory"));
tell({ memory: Math.min(Math.max(mebibytes || 2048, 16), 2048) * 2 ** 20 });
// The browser's storage may be slow to answer, so nothing else waits for it.
const draftsTold = drafts.all().then((stored) => tell({ drafts: stored }));

worker.addEventListener("message", (/** @type {MessageEvent<FromWorker>} */ { data }) => {
  if (data.keep) drafts.keep(data.keep);
  if (data.drop) drafts.drop(data.drop);
  if (data.discard) drafts.discard(data.discard);
  if (data.state) {
    state = JSON.parse(data.state);
    changes.dispatchEvent(new Event("change"));
  }
  if (!data.reply) return;
  const { id, status, pieces } = data.reply;
  unanswered.get(id)?.(new Response(pieces.length > 1 ? new Blob(pieces) : pieces[0], { status }));
});

worker.addEventListener("error", ({ message }) => {
  failure = `The engine has stopped (${message}). Reload the page; it will offer your unsaved work.`;
  worker.terminate();
  for (const resolve of unanswered.values()) resolve(failed());
});

/** @param {number} seen Waits a while for another version than this. */
async function stateAfter(seen) {
  while (!failure && (!state || state.version === seen)) {
    const hasChanged = await new Promise((resolve) => {
      const signal = AbortSignal.timeout(1000);
      signal.addEventListener("abort", () => resolve(false));
      changes.addEventListener("change", () => resolve(true), { once: true, signal });
    });
    if (state && !hasChanged) break;
  }
  if (failure) return failed();
  return Response.json({ ...state, draft_failure: state?.draft_failure || drafts.failure });
}

window.fetch = async (address, { method = "GET", body } = {}) => {
  const [route, query] = `${address}`.split("?");
  const parameters = new URLSearchParams(query);
  if (route === "api/drafts") await draftsTold;
  if (failure) return failed();
  if (route === "api/state") return stateAfter(Number(parameters.get("after")));
  const id = ++requests;
  tell({
    request: {
      id,
      method,
      route,
      parameters: [...parameters],
      body: body instanceof Blob ? body : undefined,
    },
  });
  // Identify must not ring for its own end.
  const isUrgent = !UNHURRIED.includes(route) && route !== "api/findings";
  const timer = setTimeout(
    () => isUrgent && tell({ ring: method === "POST" ? ["any", "command"] : ["any"] }),
    MILLISECONDS_BEFORE_RINGING,
  );
  const response = await new Promise((resolve) => unanswered.set(id, resolve));
  clearTimeout(timer);
  unanswered.delete(id);
  return response;
};
