import { colour, element, setText, textElement } from "./dom.js";
import { formatCount } from "./format.js";
import { meaningOf } from "./glossary.js";
import * as server from "./server.js";

/** @param {string[]} rows */
function pictureOf(rows) {
  const [width, height] = [rows[0]?.length ?? 0, rows.length];
  const side = Math.max(width, height, 6) + 2;
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.fillStyle = colour("text");
  context.translate((side - width) >> 1, (side - height) >> 1);
  for (const [y, row] of rows.entries()) {
    for (let x = 0; x < width; x++) if (row[x] === "O") context.fillRect(x, y, 1, 1);
  }
  return canvas;
}

/**
 * @param {string} line Of the report, in which a name and its value have several blanks between.
 * @param {number} index
 */
function paragraphOf(line, index) {
  const [name, value] = line.split(/ {2,}|(?<=^\w+): /);
  if (index === 0) return Object.assign(textElement("p", line), { className: "headline" });
  if (!value) return textElement("p", line);
  const row = Object.assign(document.createElement("p"), { className: "row" });
  row.append(textElement("span", name), " ", textElement("span", value));
  const meaning = meaningOf(name, value);
  if (meaning) row.append(" ", textElement("small", meaning));
  return row;
}

/** The panel's answer to "What is it?". It is shown until the cells are changed. */
export class Identity {
  #session;
  #toast;
  #places;
  /** Names the search that is under way; 0 without one. */
  #inquiry = 0;
  #report = document.createElement("div");
  /** @type {server.Findings & {changes: number, ofSelection: boolean} | undefined} */
  #answer;

  /**
   * @param {import("./session.js").Session} session
   * @param {import("./dom.js").Toast} toast
   * @param {import("./places.js").Places} places
   */
  constructor(session, toast, places) {
    this.#session = session;
    this.#toast = toast;
    this.#places = places;
    session.listen((state) => this.#showWhereItHolds(state));
    element("identity-return").addEventListener("click", () =>
      session.send("go", {}, this.#answer?.generation),
    );
  }

  isLooking() {
    return this.#inquiry !== 0;
  }

  stop() {
    server.command("stop-identifying", { inquiry: this.#inquiry }).catch(() => {});
  }

  /**
   * Or stops the search that is under way.
   * @param {boolean} ofSelection
   */
  async ask(ofSelection) {
    if (this.isLooking()) return this.stop();
    this.#inquiry = Date.now();
    setText("identify", "Looking… click to stop");
    this.#answer = undefined;
    this.render();
    element("identify").scrollIntoView({ block: "nearest" });
    try {
      await this.#session.attempt("pause");
      const { changes, selection } = await this.#session.settled();
      if (ofSelection && !selection) throw new Error("select some cells first");
      this.#answer = {
        ...(await server.findings(ofSelection, this.#inquiry)),
        changes,
        ofSelection,
      };
    } catch (error) {
      this.#toast.fail(error);
    }
    this.#inquiry = 0;
    setText("identify", "Identify");
    this.render();
    // As much of the answer as the panel holds, from its start.
    for (const id of ["identity", "identify"]) element(id).scrollIntoView({ block: "nearest" });
  }

  render() {
    const answer = this.#answer;
    element("identity").replaceChildren();
    element("identity-return").hidden = true;
    if (!answer) return;
    const generation = formatCount(answer.generation);
    const settled = answer.objects_generation ?? answer.generation;
    // A selection's future is not that of the board, so only its present objects can be gone to.
    const isOnBoard = !answer.ofSelection || settled === answer.generation;
    setText("identity-return", `Show the answer for generation ${generation}`);
    this.#report.replaceChildren(
      textElement(
        "p",
        `${answer.ofSelection ? "The selection, as of" : "As of"} generation ${generation}:`,
      ),
      ...answer.lines.filter(Boolean).map(paragraphOf),
    );
    element("identity").append(
      this.#report,
      ...this.#listOf("In each period it emits", answer.emits),
      ...this.#listOf(
        `Objects in generation ${formatCount(settled)}`,
        answer.objects,
        isOnBoard ? settled : undefined,
      ),
    );
    if (this.#session.state) this.#showWhereItHolds(this.#session.state);
  }

  /** @param {server.State} state */
  #showWhereItHolds({ changes, generation }) {
    if (this.#answer && changes > this.#answer.changes) {
      this.#answer = undefined;
      return this.render();
    }
    if (!this.#answer) return;
    // The report says nothing of earlier generations. The lists name their own.
    const holds = BigInt(generation) >= BigInt(this.#answer.generation);
    this.#report.hidden = !holds;
    element("identity-return").hidden = holds;
  }

  /**
   * @param {string} heading
   * @param {server.ObjectKind[]} kinds
   * @param {string} [generation] In which the board has them at their places.
   */
  #listOf(heading, kinds, generation) {
    const rows = kinds.map(({ apgcode, name, count, picture, places }) => {
      const canGo = generation !== undefined && places.length > 0;
      const row = document.createElement(canGo ? "button" : "div");
      const names = document.createElement("span");
      names.append(textElement("b", name || apgcode), textElement("small", name && apgcode));
      const tally = textElement("span", `× ${formatCount(count)}`);
      row.append(pictureOf(picture), names, tally);
      Object.assign(row, { className: "object", title: canGo ? "Go to the next one" : apgcode });
      let next = 0;
      row.addEventListener("click", async () => {
        if (!canGo) return;
        if (!(await this.#reach(generation))) return;
        const index = next++ % places.length;
        this.#places.goTo(places[index]);
        tally.textContent = `${index + 1} of ${formatCount(count)}`;
      });
      return row;
    });
    return rows.length > 0 ? [textElement("h3", heading), ...rows] : [];
  }

  /** @param {string} generation Resolves when the jump to it has ended: to whether it arrived. */
  async #reach(generation) {
    await this.#session.send("go", {}, generation);
    for (let state = await server.state(0); state.target === generation;) {
      state = await server.state(state.version);
    }
    return (await this.#session.settled()).generation === generation && Boolean(this.#answer);
  }
}
