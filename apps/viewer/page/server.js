// The page's side of api.cpp. Counts and coordinates travel as decimal strings.

/**
 * @typedef {{x: string, y: string, width: string, height: string}} Box
 *
 * @typedef {object} State
 * @property {number} version
 * @property {number} snapshot Names these cells to frame().
 * @property {number} pattern Changes when another pattern is loaded.
 * @property {number} changes Rises when the cells or the rule are changed by hand.
 * @property {string} generation
 * @property {string} first_generation
 * @property {string} population
 * @property {string | null} target Where a step or a jump under way leads.
 * @property {Box | null} bbox
 * @property {Box | null} extent The bbox, with the marks of a History or Super rule.
 * @property {Box | null} selection
 * @property {{paste: number, changes: number, extent: Box | null} | null} floating Around (0, 0).
 * @property {string[]} colours Of each state; none under a plain two-state rule.
 * @property {string} rule
 * @property {"square" | "hexagon" | "triangle"} cell_shape
 * @property {boolean} has_parity Whether a move by an odd number of cells changes how a pattern runs.
 * @property {{x: number, y: number, width: number, height: number}} grid A side of 0 is infinite.
 * @property {string} engine
 * @property {boolean} playing
 * @property {{level: number, slowest: number, doubling: number, step: string}} speed
 * @property {number} rate
 * @property {boolean} overlay
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {string} failure
 * @property {string} draft_failure Why unsaved work cannot be kept, or empty.
 * @property {{fraction: number, generation: string, memory: string} | null} busy
 *
 * @typedef {object} Viewport Pixels of 2^shift cells a side; (x, y) is the top-left one.
 * @property {bigint} x
 * @property {bigint} y
 * @property {number} shift
 * @property {number} width
 * @property {number} height
 *
 * @typedef {object} ObjectKind
 * @property {string} apgcode
 * @property {string} name
 * @property {string} count
 * @property {string[]} picture Rows of `.` and `O`.
 * @property {Box[]} places
 *
 * @typedef {object} Findings
 * @property {string} generation
 * @property {string[]} lines
 * @property {ObjectKind[]} objects
 * @property {string | null} objects_generation In which they are at their places.
 * @property {ObjectKind[]} emits
 *
 * @typedef {{id: string, name: string, seconds_old: number}} Draft
 *
 * @typedef {Record<string, string | number | bigint | boolean>} Query
 */

/** @param {Blob} body */
export function checkSize(body) {
  if (body.size > 64 * 2 ** 20) {
    throw new Error("that is over 64 MiB. Compress it, or open it with `swarlife view FILE`.");
  }
}

/**
 * @param {string} route
 * @param {Query} parameters
 * @param {RequestInit} [options]
 */
async function request(route, parameters, options) {
  const query = new URLSearchParams(
    Object.entries(parameters).map(([key, value]) => [key, `${value}`]),
  );
  const response = await fetch(`api/${route}?${query}`, options).catch(() => {
    throw new Error("The server is no longer running. Start `swarlife view` again.");
  });
  if (!response.ok) throw new Error((await response.text()) || response.statusText);
  return response;
}

/**
 * Answers once the state differs from version `after`, or after a while.
 * @param {number} after
 * @returns {Promise<State>}
 */
export const state = async (after) => (await request("state", { after })).json();

/** @returns {Promise<{name: string, comments: string[]}>} */
export const caption = async () => (await request("caption", {})).json();

/** @returns {Promise<Draft[]>} */
export const drafts = async () => (await request("drafts", {})).json();

/** @returns {Promise<string[]>} */
export const examples = async () => (await request("examples", {})).json();

/** @returns {Promise<[generation: string, population: string, followsGap: boolean][]>} */
export const populations = async () => (await request("populations", {})).json();

/**
 * @param {{x: bigint, y: bigint}} cell
 * @returns {Promise<Box | null>}
 */
export const nearest = async ({ x, y }) => (await request("nearest", { x, y })).json();

/** @type {typeof nearest} The same, when no user waits for it. */
export const signpost = async ({ x, y }) => (await request("signpost", { x, y })).json();

/**
 * Reads coordinates such as `-2^100`.
 * @param {string} x
 * @param {string} y
 * @returns {Promise<Box>}
 */
export const place = async (x, y) => (await request("place", { x, y })).json();

/**
 * Shades, packed as frame_bytes.hpp describes, or with `states` a state each.
 * @param {Viewport & {snapshot: number, states: boolean, floating?: boolean}} wanted
 */
export async function frame(wanted) {
  return new Uint8Array(await (await request("frame", { ...wanted })).arrayBuffer());
}

/**
 * @param {string} format A file suffix.
 * @param {boolean} [selection] Only what floats or is selected, if anything is.
 * @returns {Promise<{text: string, messages: string[]}>}
 */
export async function exported(format, selection = false) {
  const body = await (await request("export", { format, selection })).text();
  const end = body.indexOf("\n");
  return { text: body.slice(end + 1), messages: JSON.parse(body.slice(0, end)) };
}

/**
 * @param {string} route
 * @param {Query} parameters
 * @param {BlobPart} content
 */
async function post(route, parameters, content) {
  const body = new Blob([content], { type: "application/octet-stream" });
  checkSize(body);
  return (await request(route, parameters, { method: "POST", body })).json();
}

/**
 * @param {string} route
 * @param {Query} [parameters]
 * @param {BlobPart} [content]
 * @returns {Promise<string[]>} What the user should be told.
 */
export const command = (route, parameters = {}, content = "") => post(route, parameters, content);

/**
 * @param {boolean} selection
 * @param {number} inquiry The command `stop-identifying` ends it by this number.
 * @returns {Promise<Findings>}
 */
export const findings = (selection, inquiry) => post("findings", { selection, inquiry }, "");
