import { element, isForField, repeatsClick, targetOf, textElement } from "./dom.js";

/**
 * @typedef {object} Action
 * @property {string} [label] Without one, the help leaves it out.
 * @property {string[]} keys As the help shows them: `F`, `Shift+N`, `Ctrl+Z`. It shows the first.
 * @property {string} [button] The ids of the buttons that do the same, with blanks between.
 * @property {string} [icon] The button whose icon the help shows, if it is not the first of those.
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
  const target = targetOf(event);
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
  for (const { label, keys, button, icon = button?.split(" ")[0] } of actions) {
    if (!label) continue;
    const key = document.createElement("dd");
    key.append(textElement("kbd", keys[0]));
    const term = textElement("dt", label);
    const picture = icon ? element(icon).querySelector("svg")?.cloneNode(true) : undefined;
    if (picture instanceof Element) picture.firstElementChild?.removeAttribute("id");
    if (picture) term.prepend(picture);
    list.append(term, key);
  }
  const section = document.createElement("section");
  section.append(textElement("h3", heading), list);
  return section;
}

/** It sees each click before the button does. */
function watchClicks() {
  /** @type {Element | null} */
  let last = null;
  /** @type {MouseEvent | undefined} */
  let lastClick;
  const watch = (/** @type {MouseEvent} */ event) => {
    if (event.detail === 0 || !(event.target instanceof Element)) return;
    // A browser may fail to count it, and all later listeners go by the count.
    if (repeatsClick(event, lastClick)) Object.defineProperty(event, "detail", { value: 2 });
    const button = event.target.closest("button");
    // With the focus it would take the space bar, and a dialog would hand the focus back to it.
    button?.blur();
    // The first half of a double click may have put another button under the pointer.
    const isTouch = "pointerType" in event && event.pointerType === "touch";
    if (button && event.detail > 1 && button !== last && !isTouch) {
      event.stopPropagation();
      event.preventDefault();
    } else {
      last = button;
      lastClick = event;
    }
  };
  document.addEventListener("click", watch, { capture: true });
}

/** A finger brings up no tooltip, so an icon's name shows for a moment when it is touched. */
function nameTouchedIcons() {
  const tip = element("tip");
  let timer = 0;
  document.addEventListener("pointerdown", ({ target, pointerType }) => {
    const button = target instanceof Element && target.closest("button.icon");
    if (pointerType === "mouse" || !button) return;
    Object.assign(tip, { textContent: button.getAttribute("aria-label"), hidden: false });
    clearTimeout(timer);
    timer = window.setTimeout(() => (tip.hidden = true), 1500);
  });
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
  watchClicks();
  nameTouchedIcons();
  // A slider that kept the focus would take the arrows for itself.
  element("speed").addEventListener("pointerup", () => element("speed").blur());
  for (const button of document.querySelectorAll("dialog .close")) {
    button.addEventListener("click", () => button.closest("dialog")?.close());
  }
}
