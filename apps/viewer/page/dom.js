/**
 * The element with this id, which must be of this class.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/** @param {string} id */
export const element = (id) => find(id, HTMLElement);

/**
 * Text from files enters the page only through here and textElement(), never as markup.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/**
 * @param {string} tag
 * @param {string} text
 */
export function textElement(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

/**
 * @param {string} id
 * @param {boolean} pressed
 */
export function setPressed(id, pressed) {
  element(id).setAttribute("aria-pressed", String(pressed));
}

/**
 * @param {string} id A form. It cannot be sent again until the handler is done.
 * @param {(button: HTMLElement | null) => unknown} handler
 */
export function onSubmit(id, handler) {
  let isBusy = false;
  element(id).addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    try {
      await handler(event.submitter);
    } finally {
      isBusy = false;
    }
  });
}

/** @param {string} name Of a dialog with a form and a line for errors. */
export function showDialog(name) {
  setText(`${name}-error`, "");
  find(`${name}-dialog`, HTMLDialogElement).showModal();
}

/**
 * Closes the dialog if the work succeeds, and else shows the cause in it.
 * @param {string} name
 * @param {(button: HTMLElement | null) => Promise<unknown>} work
 */
export function onDialogSubmit(name, work) {
  const dialog = find(`${name}-dialog`, HTMLDialogElement);
  onSubmit(`${name}-form`, async (button) => {
    try {
      if (dialog.open) await work(button);
      dialog.close();
    } catch (error) {
      setText(`${name}-error`, messageOf(error));
    }
  });
}

/** @param {Event} event A closed dialog keeps the focus until the next frame, but has no use for it. */
export function targetOf({ target }) {
  const isShown = target instanceof Element && !target.closest("dialog:not([open])");
  return isShown ? target : document.body;
}

/** @param {Event} event Whether it is meant for a text field or a dialog, and not for the board. */
export function isForField(event) {
  if (document.querySelector("dialog[open]")) return true;
  return targetOf(event).matches("input:not([type=range])");
}

/**
 * A choice that outlasts a reload, where the browser lets the page store one.
 * @param {string} name
 * @param {string} [value] Sets it.
 */
export function remembered(name, value) {
  try {
    if (value !== undefined) sessionStorage.setItem(name, value);
    return sessionStorage.getItem(name);
  } catch {
    return null;
  }
}

/** @param {string} name A colour of theme.css, such as `accent`. */
export function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/**
 * The canvas's context, with as many pixels as the screen has and counting in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function contextOf(canvas) {
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  return context;
}

/** @param {unknown} error */
export function messageOf(error) {
  const text = error instanceof Error ? error.message : String(error);
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** One message at a time over the board. A click dismisses it. */
export class Toast {
  #element = element("toast");
  #timer = 0;

  constructor() {
    this.#element.addEventListener("click", () => this.hide());
  }

  /** @param {string} text */
  say(text, isError = false, seconds = 3 + text.length / 15) {
    Object.assign(this.#element, { textContent: text, hidden: false });
    this.#element.classList.toggle("error", isError);
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.hide(), 1000 * seconds);
  }

  /** @param {unknown} error */
  fail(error) {
    this.say(messageOf(error), true, 15);
  }

  hide() {
    this.#element.hidden = true;
  }

  hideError() {
    if (this.#element.classList.contains("error")) this.hide();
  }
}

const DOUBLE_CLICK_MILLISECONDS = 500;

/**
 * A press never says whether it is half of a double click, and a click may fail to.
 * @param {MouseEvent} event
 * @param {MouseEvent | undefined} first
 */
export function repeatsClick({ timeStamp, x, y }, first) {
  if (!first || timeStamp - first.timeStamp > DOUBLE_CLICK_MILLISECONDS) return false;
  return Math.hypot(x - first.x, y - first.y) <= 4;
}
