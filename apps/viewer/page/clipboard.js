import { find, isForField, messageOf, onDialogSubmit, showDialog } from "./dom.js";
import * as server from "./server.js";

/** @param {Promise<string>} text A browser lets a page write only just after a click or a key. */
export async function writeToClipboard(text) {
  if (!("ClipboardItem" in window)) return navigator.clipboard.writeText(await text);
  const blob = text.then((content) => new Blob([content], { type: "text/plain" }));
  blob.catch(() => {});
  return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
}

/**
 * Macrocell takes what is too large for RLE.
 * @param {boolean} selection
 */
export async function exportedAsFits(selection) {
  try {
    return { ...(await server.exported("rle", selection)), format: "RLE" };
  } catch {
    return { ...(await server.exported("mc", selection)), format: "macrocell" };
  }
}

/** Copy, cut and paste. What is pasted floats over the board. */
export class Clipboard {
  #session;
  #toast;
  #field = find("paste-text", HTMLTextAreaElement);
  #lastCopied = "";
  #isMiddleClick = false;

  /**
   * @param {import("./session.js").Session} session
   * @param {import("./dom.js").Toast} toast
   * @param {import("./files.js").Files} files
   */
  constructor(session, toast, files) {
    this.#session = session;
    this.#toast = toast;
    onDialogSubmit("paste", (button) => {
      const route = button?.id === "paste-load" ? "load" : "paste";
      return session.attempt(route, { name: "pasted" }, this.#field.value);
    });
    // On Linux the middle button pastes any selected text as it comes up, even after a drag.
    document.addEventListener("mouseup", ({ button }) => {
      this.#isMiddleClick = button === 1;
      setTimeout(() => (this.#isMiddleClick = false));
    });
    document.addEventListener("paste", (event) => {
      const data = event.clipboardData;
      if (!data || (isForField(event) && data.files.length === 0)) return;
      event.preventDefault();
      if (!this.#isMiddleClick) files.receive(data);
    });
  }

  /** What floats, or else the selection, or else everything. */
  async copy(andClear = false) {
    const exported = this.#export(andClear);
    const written = writeToClipboard(exported.then(({ text }) => text)).then(
      () => [],
      () => ["The browser kept it from the clipboard, but V pastes it here."],
    );
    try {
      const { text, format, messages } = await exported;
      this.#lastCopied = text;
      const notes = [...messages.map(messageOf), ...(await written)];
      if (andClear) await this.#session.attempt("clear");
      this.#toast.say([`Copied as ${format}.`, ...notes].join("\n"));
    } catch (error) {
      this.#toast.fail(error);
    }
  }

  cut() {
    // What is deleted must be the generation that was copied.
    this.#session.send("pause");
    return this.copy(true);
  }

  pasteLastCopied() {
    if (this.#lastCopied) this.#session.send("paste", { name: "pasted" }, this.#lastCopied);
    else this.askForText();
  }

  askForText() {
    showDialog("paste");
    this.#field.select();
  }

  /** @param {boolean} needsSelection */
  async #export(needsSelection) {
    const { selection, floating } = await this.#session.settled();
    if (needsSelection && !selection && !floating) throw new Error("select some cells first");
    return exportedAsFits(true);
  }
}
