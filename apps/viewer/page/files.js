import { element, find, messageOf, onSubmit, setText } from "./dom.js";
import * as server from "./server.js";

/** @param {Event} event Whether it is meant for a text field or a dialog, and not for the board. */
export function isForField({ target }) {
  if (document.querySelector("dialog[open]")) return true;
  return target instanceof Element && target.matches("input:not([type=range])");
}

/** Patterns in and out: paste, drop, open, examples, copy and save. */
export class Files {
  #toast;

  /** @param {import("./dom.js").Toast} toast */
  constructor(toast) {
    this.#toast = toast;
    this.#listenForFiles();
    this.#listenForText();
    this.#listExamples().catch((error) => toast.fail(error));
    onSubmit("save-form", () => this.#inDialog("save", () => this.#download()));
  }

  /**
   * If the content is no pattern, the current one stays.
   * @param {string} name
   * @param {Blob | string} content
   */
  open(name, content) {
    return this.#load(name, content).catch((error) => this.#toast.fail(error));
  }

  askForFile() {
    element("file").click();
  }

  askForText() {
    this.#showDialog("paste");
    find("paste-text", HTMLTextAreaElement).select();
  }

  askWhereToSave() {
    const name = element("name").textContent ?? "";
    find("save-name", HTMLInputElement).value = name.replace(
      /(\.(rle|mcl?|cells|life?|txt))?(\.gz)?$/i,
      "",
    );
    this.#showDialog("save");
  }

  async copy() {
    try {
      const { text, messages } = await server.exported("rle");
      await navigator.clipboard.writeText(text);
      this.#toast.say(["Copied as RLE.", ...messages].join("\n"));
    } catch (error) {
      this.#toast.fail(error);
    }
  }

  /**
   * @param {string} name
   * @param {Blob | string} content
   */
  async #load(name, content) {
    this.#tell(await server.command("load", { name }, content));
  }

  /** @param {string[]} messages */
  #tell(messages) {
    if (messages.length > 0) this.#toast.say(messages.map(messageOf).join("\n"));
    else this.#toast.hide();
  }

  async #download() {
    const suffix = find("save-format", HTMLSelectElement).value;
    const { text, messages } = await server.exported(suffix);
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    const download = `${find("save-name", HTMLInputElement).value}.${suffix}`;
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    this.#tell(messages);
  }

  /** @param {"paste" | "save"} name */
  #showDialog(name) {
    setText(`${name}-error`, "");
    find(`${name}-dialog`, HTMLDialogElement).showModal();
  }

  /**
   * Closes the dialog if the work succeeds, and else shows the cause in it.
   * @param {"paste" | "save"} name
   * @param {() => Promise<void>} work
   */
  #inDialog(name, work) {
    work().then(
      () => find(`${name}-dialog`, HTMLDialogElement).close(),
      (error) => setText(`${name}-error`, messageOf(error)),
    );
  }

  #listenForFiles() {
    const input = find("file", HTMLInputElement);
    input.addEventListener("change", async () => {
      const file = input.files?.[0];
      if (file) await this.open(file.name, file);
      input.value = "";
    });
    document.addEventListener("dragover", (event) => {
      if (isForField(event) && !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      element("drop").hidden = false;
    });
    document.addEventListener("dragleave", () => (element("drop").hidden = true));
    document.addEventListener("drop", (event) => {
      element("drop").hidden = true;
      this.#receive(event, event.dataTransfer);
    });
  }

  #listenForText() {
    const text = find("paste-text", HTMLTextAreaElement);
    onSubmit("paste-form", () => this.#inDialog("paste", () => this.#load("pasted", text.value)));
    document.addEventListener("paste", (event) => this.#receive(event, event.clipboardData));
  }

  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  #receive(event, data) {
    const file = data?.files[0];
    if (!data || (isForField(event) && !file)) return;
    event.preventDefault();
    this.open(file?.name ?? "pasted", file ?? data.getData("text/plain"));
  }

  async #listExamples() {
    const list = find("examples", HTMLSelectElement);
    list.append(...(await server.examples()).map((name) => new Option(name)));
    list.addEventListener("change", () => {
      this.open(list.value, list.value);
      list.value = "";
      list.blur();
    });
  }
}
