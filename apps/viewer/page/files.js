import { element, find, isForField, messageOf, onDialogSubmit, showDialog } from "./dom.js";
import * as server from "./server.js";

/** @param {string} name */
const withoutSuffix = (name) => name.replace(/(\.(rle|mcl?|cells|life?|txt))?(\.gz)?$/i, "");

/**
 * @param {Blob} text
 * @returns {Promise<Blob>}
 */
async function gzipped(text) {
  const packed = await new Response(
    text.stream().pipeThrough(new CompressionStream("gzip")),
  ).blob();
  // The reader takes a file that unpacks to more than this for a bomb.
  if (text.size > 100 * 2 ** 20 + 100 * packed.size) {
    throw new Error("this text is too regular to be read back from .gz; save it as macrocell");
  }
  return packed;
}

/** Patterns in and out: drop, open, examples and save. */
export class Files {
  #session;
  #toast;
  #name = find("save-name", HTMLInputElement);
  #format = find("save-format", HTMLSelectElement);

  /**
   * @param {import("./session.js").Session} session
   * @param {import("./dom.js").Toast} toast
   */
  constructor(session, toast) {
    this.#session = session;
    this.#toast = toast;
    this.#listenForFiles();
    this.#listExamples().catch((error) => toast.fail(error));
    onDialogSubmit("save", () => this.#download());
    this.#name.addEventListener("input", () => {
      const suffix = /\.(rle|mc|cells|lif)(?:(?<=lif)e)?(\.gz)?$/i.exec(this.#name.value)?.[1];
      if (suffix) this.#format.value = suffix.toLowerCase();
    });
  }

  /**
   * If the content is no pattern, the current one stays. Resolves to whether it opened.
   * @param {string} name
   * @param {Blob | string} content
   */
  async open(name, content) {
    try {
      if (content instanceof Blob) server.checkSize(content);
      // Read here, so that a file that cannot be read is not taken for a lost server.
      const bytes = content instanceof Blob ? await content.arrayBuffer() : content;
      await this.#session.attempt("load", { name }, bytes);
      return true;
    } catch (error) {
      const cause = error instanceof DOMException ? "it is a folder, or cannot be read" : error;
      this.#toast.fail(`Cannot open ${name}. ${messageOf(cause)}`);
      return false;
    }
  }

  /** @param {File[]} files Any rule files, and then the first pattern, which may need them. */
  async #openAll(files) {
    const isRule = (/** @type {File} */ { name }) => /\.rule$/i.test(name);
    for (const file of files.filter(isRule)) if (!(await this.open(file.name, file))) return;
    const pattern = files.find((file) => !isRule(file));
    if (pattern) await this.open(pattern.name, pattern);
  }

  /** @param {DataTransfer} data Dropped or pasted. A file is opened, and text floats. */
  receive(data) {
    const isFolder = [...data.items].some((item) => item.webkitGetAsEntry()?.isDirectory);
    if (isFolder) this.#toast.fail("That is a folder. Drop one of the pattern files in it.");
    else if (data.files.length > 0) this.#openAll([...data.files]);
    else this.#session.send("paste", { name: "pasted" }, data.getData("text/plain"));
  }

  askForFile() {
    element("file").click();
  }

  askWhereToSave() {
    this.#name.value = withoutSuffix(element("name").textContent ?? "");
    showDialog("save");
    this.#name.select();
  }

  async #download() {
    const suffix = this.#format.value;
    const isPacked = /\.gz$/i.test(this.#name.value);
    const { changes } = await this.#session.settled();
    const { text, messages } = await server.exported(suffix);
    const plain = new Blob([text], { type: "application/octet-stream" });
    const href = URL.createObjectURL(isPacked ? await gzipped(plain) : plain);
    const stem = withoutSuffix(this.#name.value) || "pattern";
    const download = `${stem}.${suffix}${isPacked ? ".gz" : ""}`;
    Object.assign(document.createElement("a"), { href, download }).click();
    // A format that warns has left something out.
    if (messages.length === 0) await server.command("saved", { changes });
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    if (messages.length > 0) this.#toast.say(messages.map(messageOf).join("\n"));
    else this.#toast.hide();
  }

  #listenForFiles() {
    const input = find("file", HTMLInputElement);
    input.addEventListener("change", () => {
      this.#openAll([...(input.files ?? [])]);
      input.value = "";
    });
    const isForBoard = (/** @type {DragEvent} */ event) =>
      !isForField(event) || event.dataTransfer?.types.includes("Files");
    document.addEventListener("dragover", (event) => {
      if (!isForBoard(event)) return;
      event.preventDefault();
      element("drop").hidden = false;
    });
    document.addEventListener("dragleave", () => (element("drop").hidden = true));
    document.addEventListener("drop", (event) => {
      element("drop").hidden = true;
      if (!event.dataTransfer || !isForBoard(event)) return;
      event.preventDefault();
      this.receive(event.dataTransfer);
    });
  }

  async #listExamples() {
    const list = find("examples", HTMLSelectElement);
    // On a closed list an arrow or a letter would choose at once.
    list.addEventListener("keydown", (event) => {
      const chooses = /^(Arrow.*|Page.*|Home|End|\S)$/.test(event.key);
      if (!chooses || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      if (event.key.startsWith("Arrow")) list.showPicker?.();
    });
    list.addEventListener("change", () => {
      this.open(list.value, list.value);
      list.value = "";
      list.blur();
    });
    list.append(...(await server.examples()).map((name) => new Option(name)));
  }
}
