// Puts the server's state into the page's labels and controls.

import { element, find, setPressed, setText } from "./dom.js";
import { formatCount, formatRate, formatSize, formatSpeed, formatTail } from "./format.js";
import { reflowed } from "./notes.js";

/** @typedef {import("./server.js").State} State */

/**
 * @param {string} id
 * @param {string} count Its tooltip has every digit.
 */
function showCount(id, count) {
  setText(id, formatCount(count));
  element(id).title = count;
}

/** @param {State} state */
export function showCountsInFull({ generation, population, bbox }) {
  const counts = { generation, population, width: bbox?.width ?? 0, height: bbox?.height ?? 0 };
  for (const [name, count] of Object.entries(counts)) {
    setText(`whole-${name}`, BigInt(count).toLocaleString("en"));
  }
}

/** @param {State} state What the main button would do. A single quick step is not worth a blink. */
function mainAction({ playing, target, generation, busy }) {
  if (playing) return "Pause";
  const distance = BigInt(target ?? generation) - BigInt(generation);
  return distance > 1n || distance < -1n || (target !== null && busy) ? "Stop" : "Play";
}

/** @param {State} state Shows the rule that runs, unless another is being typed. */
export function showRule(state) {
  if (element("rule-form").contains(document.activeElement)) return;
  const input = find("rule", HTMLInputElement);
  if (input.value !== state.rule) input.value = state.rule;
}

/** @param {State} state */
function showControls(state) {
  const action = mainAction(state);
  element("play").setAttribute("aria-label", action);
  const icon = find("play-icon", SVGUseElement).href;
  const wanted = `icons.svg#icon-${action.toLowerCase()}`;
  if (icon.baseVal !== wanted) icon.baseVal = wanted;
  const atStart = state.generation === state.first_generation;
  const disabled = { undo: !state.can_undo, redo: !state.can_redo, back: atStart, reset: atStart };
  for (const [id, value] of Object.entries(disabled)) find(id, HTMLButtonElement).disabled = value;
  setPressed("overlay", state.overlay);
  element("legend").hidden = !state.overlay;

  const { slowest, doubling, level } = state.speed;
  const slider = find("speed", HTMLInputElement);
  if (!slider.matches(":active"))
    Object.assign(slider, { min: slowest, max: doubling, value: level });
  setText("speed-text", formatSpeed(state.speed));
}

/**
 * @param {State} state
 * @param {State | undefined} before
 */
export function showReadout(state, before) {
  showCount("generation", state.generation);
  setText("generation-tail", formatTail(state.generation));
  if (find("counts-dialog", HTMLDialogElement).open) showCountsInFull(state);
  showCount("population", state.population);
  setText("rate", state.rate > 0 ? formatRate(state.rate) : "–");
  setText("engine", state.engine || "–");
  const { bbox, busy } = state;
  setText("size", bbox ? formatSize(bbox) : "empty");
  if (state.rule !== before?.rule) find("rule", HTMLInputElement).value = state.rule;
  showRule(state);
  showControls(state);

  element("busy").hidden = !busy;
  if (busy) {
    find("progress", HTMLProgressElement).value = busy.fraction;
    const memory = busy.memory && `, using ${busy.memory}`;
    const goal = state.target === null ? "" : ` on the way to ${formatCount(state.target)}`;
    setText("busy-text", `At generation ${formatCount(busy.generation)}${goal}${memory}`);
    element("busy-hint").hidden = !state.overlay;
  }
}

/** @param {{name: string, comments: string[]}} caption */
export function showCaption({ name, comments }) {
  document.title = `${name} – swarlife`;
  setText("name", name);
  setText("comments", reflowed(comments));
  element("notes").hidden = comments.length === 0;
}
