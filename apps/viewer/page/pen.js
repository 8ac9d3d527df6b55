import { colour, element, textElement } from "./dom.js";
import { isDark } from "./frame.js";
import { SHAPES, isOddCell, traceCell } from "./shapes.js";

/** @typedef {{cells: import("./camera.js").Cell[], state: number}} Stroke */

/**
 * Adds the cells of a straight line, so that a fast hand leaves no gaps.
 * @param {Stroke} stroke
 * @param {import("./camera.js").Cell} to
 */
function extend({ cells }, to) {
  const from = cells[cells.length - 1];
  const [dx, dy] = [Number(to.x - from.x), Number(to.y - from.y)];
  const steps = Math.max(Math.abs(dx), Math.abs(dy));
  for (let i = 1; i <= steps; i++) {
    const [x, y] = [dx, dy].map((d) => BigInt(Math.round((d * i) / steps)));
    cells.push({ x: from.x + x, y: from.y + y });
  }
}

/** Drawing and erasing, and the palette of a rule with more than two states. */
export class Pen {
  /** What it draws in. */
  state = 1;
  onPick = () => {};
  #board;
  #session;
  /** @type {Set<Stroke>} Drawn by the user, and not yet in a frame. */
  #strokes = new Set();
  /** @type {string[]} */
  #colours = [];

  /**
   * @param {import("./board.js").Board} board
   * @param {import("./session.js").Session} session
   */
  constructor(board, session) {
    this.#board = board;
    this.#session = session;
    board.layers.push(this);
    session.listen(({ colours }) => this.#showPalette(colours));
  }

  /**
   * A stroke that starts on a cell in the pen's state erases.
   * @param {import("./camera.js").Cell} cell
   * @param {boolean} erasing
   * @returns {import("./pointer.js").Gesture}
   */
  begin(cell, erasing) {
    const erases = erasing || this.#board.frame.stateAt(cell) === this.state;
    const stroke = { cells: [cell], state: erases ? 0 : this.state };
    this.#strokes.add(stroke);
    return {
      move: (to) => extend(stroke, to),
      finish: () => {
        const offsets = stroke.cells.map(({ x, y }) => `${x - cell.x} ${y - cell.y}`).join("\n");
        return this.#session.send("draw", { ...cell, state: stroke.state }, offsets);
      },
      forget: () => this.#strokes.delete(stroke),
    };
  }

  /** @param {number} change Goes round the states from 1 on. */
  changeState(change) {
    const count = Math.max(this.#colours.length - 1, 1);
    this.#pick(((this.state - 1 + change + count) % count) + 1);
  }

  /** @param {CanvasRenderingContext2D} context */
  paint(context) {
    const { camera } = this.#board;
    const size = 2 ** camera.zoom;
    const { corners } = camera.showsShapes() ? camera.shape : SHAPES.square;
    for (const { cells, state } of this.#strokes) {
      context.fillStyle = this.#colours[state] ?? colour(state > 0 ? "cell" : "board");
      context.beginPath();
      for (const cell of cells)
        traceCell(context, corners(isOddCell(cell)), camera.pointOf(cell), size);
      context.fill();
    }
  }

  /** @param {number} state */
  #pick(state) {
    this.state = state;
    for (const [index, swatch] of [...element("palette").children].entries()) {
      swatch.setAttribute("aria-pressed", String(index + 1 === state));
    }
  }

  /** @param {string[]} colours */
  #showPalette(colours) {
    if (colours.join() === this.#colours.join()) return;
    this.#colours = colours;
    const swatches = colours.map((background, state) => {
      const swatch = textElement("button", `${state}`);
      swatch.title = `Draw in state ${state}`;
      Object.assign(swatch.style, { background, color: isDark(background) ? "white" : "black" });
      swatch.addEventListener("click", () => {
        this.#pick(state);
        this.onPick();
      });
      return swatch;
    });
    element("palette").replaceChildren(...swatches.slice(1));
    element("palette").hidden = colours.length <= 2;
    this.#pick(this.state < colours.length ? this.state : 1);
  }
}
