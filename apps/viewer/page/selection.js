import { paintOutline } from "./backdrop.js";
import { allowedMove, cornersOf, least, most, moved } from "./camera.js";
import { element, setText } from "./dom.js";
import { formatSize } from "./format.js";

/** @typedef {import("./camera.js").Cell} Cell */
/** @typedef {import("./server.js").Box} Box */
/** @typedef {import("./pointer.js").Gesture} Gesture */

/**
 * @param {Cell} a
 * @param {Cell} b
 * @returns {Box}
 */
function boxAround(a, b) {
  const [x, y] = [least(a.x, b.x), least(a.y, b.y)];
  const [width, height] = [most(a.x, b.x) - x + 1n, most(a.y, b.y) - y + 1n];
  return { x: `${x}`, y: `${y}`, width: `${width}`, height: `${height}` };
}

/**
 * @param {Box} box
 * @param {Cell} cell
 */
function contains(box, { x, y }) {
  const [first, end] = cornersOf(box);
  return first.x <= x && x < end.x && first.y <= y && y < end.y;
}

/** Dragging out a rectangle or moving its cells, and the bar of what else can be done to them. */
export class Selection {
  #board;
  #session;
  /** @type {{box: Box, carried?: Cell} | undefined} Where a drag has got, and how far it came. */
  #draft;

  /**
   * @param {import("./board.js").Board} board
   * @param {import("./session.js").Session} session
   */
  constructor(board, session) {
    this.#board = board;
    this.#session = session;
    board.layers.push(this);
  }

  /**
   * @param {Cell} start
   * @returns {Gesture}
   */
  begin(start) {
    const selected = this.#draft?.box ?? this.#session.state?.selection;
    const carries = selected && contains(selected, start);
    /** @type {{box: Box, carried?: Cell}} */
    const draft = { box: carries ? selected : boxAround(start, start) };
    let hasMoved = false;
    this.#draft = draft;
    return {
      move: (cell) => {
        const by = { x: cell.x - start.x, y: cell.y - start.y };
        hasMoved ||= by.x !== 0n || by.y !== 0n;
        if (carries) draft.carried = allowedMove(by, this.#session.state);
        draft.box =
          carries && draft.carried ? moved(selected, draft.carried) : boxAround(start, cell);
      },
      finish: () => {
        if (!hasMoved) return carries || this.#session.send("deselect");
        return this.#session.send(carries ? "move" : "select", draft.carried ?? draft.box);
      },
      forget: () => {
        if (this.#draft === draft) this.#draft = undefined;
      },
    };
  }

  refresh() {
    const { selection, floating } = this.#session.state ?? {};
    const box = floating ? floating.extent : selection && (this.#draft?.box ?? selection);
    element("edit-bar").hidden = !selection && !floating;
    element("selection-tools").hidden = Boolean(floating);
    element("floating-tools").hidden = !floating;
    setText("edit-size", box ? formatSize(box) : "empty");
  }

  /** @param {CanvasRenderingContext2D} context */
  paint(context) {
    const box = this.#draft?.box ?? this.#session.state?.selection;
    if (!box) return;
    const { camera, frame } = this.#board;
    const rectangle = camera.rectangleOf(box);
    if (this.#draft?.carried) {
      context.save();
      context.beginPath();
      context.rect(rectangle.x, rectangle.y, rectangle.width, rectangle.height);
      context.clip();
      context.globalAlpha = 0.7;
      frame.paint(context, camera, this.#draft.carried);
      context.restore();
    }
    paintOutline(context, rectangle, { tint: 0.12 });
  }
}
