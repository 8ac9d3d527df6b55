import { element, textElement } from "./dom.js";
import { isForField } from "./files.js";

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {string[]} keys As the help shows them: `F`, `Shift+N`, `Ctrl+Z`. It shows the first.
 * @property {string} [button] The id of a button that does the same.
 * @property {() => unknown} run
 */

/** @param {KeyboardEvent} event */
function nameOf({ key, ctrlKey, metaKey, shiftKey }) {
  const isLetter = /^[a-z]$/i.test(key);
  const base = key === " " ? "Space" : key.replace("Arrow", "");
  const control = ctrlKey || metaKey ? "Ctrl+" : "";
  return control + (isLetter ? `${shiftKey ? "Shift+" : ""}${key.toUpperCase()}` : base);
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
    (name === "Space" && target.matches("button, select")) ||
    (event.key.startsWith("Arrow") && target.matches("input, select"))
  );
}

/**
 * Ties actions to their keys and buttons, and lists them in the help.
 * @param {Action[]} actions
 */
export function bind(actions) {
  for (const { label, keys, button, run } of actions) {
    if (button) element(button).addEventListener("click", run);
    const key = document.createElement("dd");
    key.append(textElement("kbd", keys[0]));
    element("shortcuts").append(textElement("dt", label), key);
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
  for (const button of document.querySelectorAll("dialog .close")) {
    button.addEventListener("click", () => button.closest("dialog")?.close());
  }
}
