import { element, isForField, textElement } from "./dom.js";

/**
 * @typedef {object} Action
 * @property {string} [label] Without one, the help leaves it out.
 * @property {string[]} keys As the help shows them: `F`, `Shift+N`, `Ctrl+Z`. It shows the first.
 * @property {string} [button] The ids of the buttons that do the same, with blanks between.
 * @property {() => unknown} run
 */

/** @param {KeyboardEvent} event */
function nameOf({ key, ctrlKey, metaKey, shiftKey }) {
  const isLetter = /^[a-z]$/i.test(key);
  const base = key === " " ? "Space" : key.replace("Arrow", "");
  const control = ctrlKey || metaKey ? "Ctrl+" : "";
  // A sign such as ? is the same key whether or not the keyboard needs Shift for it.
  const shift = shiftKey && (isLetter || key.length > 1) ? "Shift+" : "";
  return control + shift + (isLetter ? key.toUpperCase() : base);
}

/** @param {KeyboardEvent} event Whether the browser has its own use for the key just now. */
function belongsToBrowser(event) {
  const name = nameOf(event);
  const target = event.target instanceof Element ? event.target : document.body;
  return (
    event.altKey ||
    isForField(event) ||
    name === "Ctrl+V" ||
    (name === "Ctrl+C" && getSelection()?.isCollapsed === false) ||
    (["Space", "Enter"].includes(name) && target.matches("button, select")) ||
    (event.key.startsWith("Arrow") && target.matches("input, select"))
  );
}

/**
 * @param {string} heading
 * @param {Action[]} actions
 */
function helpOn(heading, actions) {
  const list = document.createElement("dl");
  for (const { label, keys } of actions) {
    if (!label) continue;
    const key = document.createElement("dd");
    key.append(textElement("kbd", keys[0]));
    list.append(textElement("dt", label), key);
  }
  const section = document.createElement("section");
  section.append(textElement("h3", heading), list);
  return section;
}

/**
 * Ties actions to their keys and buttons, and lists them in the help.
 * @param {Record<string, Action[]>} groups By their headings.
 */
export function bind(groups) {
  element("shortcuts").append(...Object.entries(groups).map((group) => helpOn(...group)));
  const actions = Object.values(groups).flat();
  for (const { button, run } of actions) {
    for (const id of button?.split(" ") ?? []) element(id).addEventListener("click", () => run());
  }
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && event.target instanceof HTMLInputElement) event.target.blur();
    const action = actions.find(({ keys }) => keys.includes(nameOf(event)));
    if (!action || belongsToBrowser(event)) return;
    event.preventDefault();
    action.run();
  });
  // A button that kept the focus after a click would take the space bar for itself.
  document.addEventListener("click", ({ target, detail }) => {
    if (detail > 0 && target instanceof Element) target.closest("button")?.blur();
  });
  // And the slider the arrows.
  element("speed").addEventListener("pointerup", () => element("speed").blur());
  for (const button of document.querySelectorAll("dialog .close")) {
    button.addEventListener("click", () => button.closest("dialog")?.close());
  }
}
