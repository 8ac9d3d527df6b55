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
 * @property {Box | null} bbox
 * @property {string} rule
 * @property {{x: number, y: number, width: number, height: number}} grid A side of 0 is infinite.
 * @property {string} engine
 * @property {boolean} playing
 * @property {{level: number, slowest: number, doubling: number, step: string}} speed
 * @property {number} rate
 * @property {boolean} overlay
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {string} failure
 * @property {{fraction: number, generation: string, memory: string} | null} busy
 *
 * @typedef {object} Viewport Pixels of 2^shift cells a side; (x, y) is the top-left one.
 * @property {bigint} x
 * @property {bigint} y
 * @property {number} shift
 * @property {number} width
 * @property {number} height
 *
 * @typedef {Record<string, string | number | bigint | boolean>} Query
 */

const LARGEST_BODY = 64 * 2 ** 20;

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
    throw new Error("swarlife is no longer running. Start `swarlife view` again.");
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

/** @returns {Promise<string[]>} */
export const examples = async () => (await request("examples", {})).json();

/**
 * The run-length encoded pixels that snapshot.hpp describes.
 * @param {number} snapshot
 * @param {Viewport} viewport
 */
export async function frame(snapshot, viewport) {
  return new Uint8Array(await (await request("frame", { snapshot, ...viewport })).arrayBuffer());
}

/**
 * @param {string} format A file suffix.
 * @returns {Promise<{text: string, messages: string[]}>}
 */
export const exported = async (format) => (await request("export", { format })).json();

/**
 * @param {string} route
 * @param {Query} [parameters]
 * @param {Blob | string} [content]
 * @returns {Promise<string[]>} What the user should be told.
 */
export async function command(route, parameters = {}, content = "") {
  const body = new Blob([content], { type: "application/octet-stream" });
  if (body.size > LARGEST_BODY) {
    throw new Error("That is over 64 MiB. Compress it, or open it with `swarlife view FILE`.");
  }
  return (await request(route, parameters, { method: "POST", body })).json();
}
