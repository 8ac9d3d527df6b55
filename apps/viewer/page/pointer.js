import { repeatsClick, setPressed } from "./dom.js";

/** @typedef {import("./camera.js").Point} Point */
/** @typedef {import("./camera.js").Cell} Cell */

/**
 * @typedef {object} Gesture What one drag does, if it does not move the camera.
 * @property {(cell: Cell) => void} move
 * @property {() => unknown} finish Its preview stays until the promise, if any, is kept.
 * @property {() => void} forget Takes the preview away.
 */

const TOOLS = /** @type {const} */ (["pan", "draw", "erase", "select"]);

/** Mouse, pen and touch on the board. It moves and zooms, and hands other drags to the tools. */
export class Pointer {
  /** @type {Point | undefined} Where a mouse is, while that is over the board. */
  #hover;
  #board;
  #toast;
  #tools;
  /** @type {(typeof TOOLS)[number]} */
  #tool = "pan";
  /** @type {Map<number, Point>} */
  #pressed = new Map();
  /** @type {Gesture | undefined} */
  #gesture;
  /** In pixels, since the last press. */
  #travel = 0;
  /** @type {MouseEvent | undefined} The click that last put a pattern down. */
  #landing;

  /**
   * @param {import("./board.js").Board} board
   * @param {import("./dom.js").Toast} toast
   * @param {object} tools
   * @param {import("./pen.js").Pen} tools.pen
   * @param {import("./selection.js").Selection} tools.selection
   * @param {import("./floating.js").Floating} tools.floating
   * @param {import("./places.js").Places} tools.places
   */
  constructor(board, toast, tools) {
    this.#board = board;
    this.#toast = toast;
    this.#tools = tools;
    const { canvas } = board;
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointercancel", () => this.#giveUp());
    canvas.addEventListener("lostpointercapture", (event) => this.#release(event));
    canvas.addEventListener("pointerleave", () => {
      this.#setHover(undefined);
      tools.floating.returnToRest();
    });
    canvas.addEventListener("click", (event) => this.#click(event));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    this.setTool("pan");
  }

  /** @param {(typeof TOOLS)[number]} tool */
  setTool(tool) {
    this.#tool = tool;
    this.#board.canvas.dataset.tool = tool;
    for (const name of TOOLS) setPressed(name, name === tool);
  }

  /** The cell under the mouse, or else in the middle of the board. */
  cell() {
    const { camera } = this.#board;
    return this.#hover ? camera.cellUnder(this.#hover) : camera.centre();
  }

  /** @param {MouseEvent} event */
  #pointOf({ offsetX, offsetY }) {
    const { x, y } = this.#board.camera
      .transform()
      .inverse()
      .transformPoint({ x: offsetX, y: offsetY });
    return { x, y };
  }

  /** @param {PointerEvent} event */
  #press(event) {
    this.#board.canvas.setPointerCapture(event.pointerId);
    this.#pressed.set(event.pointerId, this.#pointOf(event));
    this.#travel = event.pointerType === "mouse" ? 0 : Infinity;
    // Text that stayed selected would take Ctrl+C from the cells.
    getSelection()?.removeAllRanges();
    // A second finger turns any gesture into a pinch.
    this.#giveUp();
    if (event.button !== 0 || this.#pressed.size > 1 || repeatsClick(event, this.#landing)) return;
    this.#gesture = this.#begin(
      this.#board.camera.cellUnder(this.#pointOf(event)),
      event.pointerType,
    );
    if (this.#gesture) this.#board.setFollowing(false);
  }

  /**
   * @param {Cell} cell
   * @param {string} pointerType
   */
  #begin(cell, pointerType) {
    const { pen, selection, floating } = this.#tools;
    if (floating.isShown()) return pointerType === "mouse" ? undefined : floating.begin(cell);
    if (this.#tool === "pan") return undefined;
    if (this.#tool === "select") return selection.begin(cell);
    if (this.#board.camera.zoom >= -0.01) return pen.begin(cell, this.#tool === "erase");
    this.#toast.say("Zoom in to 1:1 or closer to change cells.");
    return undefined;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const point = this.#pointOf(event);
    const before = this.#pressed.get(event.pointerId);
    if (before) this.#drag(before, point);
    if (before) this.#pressed.set(event.pointerId, point);
    this.#setHover(point);
    if (event.pointerType === "mouse") this.#tools.floating.follow(this.cell());
  }

  /** @param {Point | undefined} point */
  #setHover(point) {
    this.#hover = point;
    this.#tools.places.showPosition(point);
  }

  /**
   * @param {Point} from
   * @param {Point} to
   */
  #drag(from, to) {
    const { camera } = this.#board;
    const other = [...this.#pressed.values()].find((point) => point !== from);
    this.#travel += Math.hypot(to.x - from.x, to.y - from.y);
    if (this.#gesture) {
      this.#gesture.move(camera.cellUnder(to));
      this.#board.refresh();
    } else if (other) {
      const gap = (/** @type {Point} */ { x, y }) => Math.hypot(x - other.x, y - other.y) + 1;
      const middle = { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 };
      camera.zoomBy(Math.log2(gap(to) / gap(from)), middle);
      this.#board.pan((to.x - from.x) / 2, (to.y - from.y) / 2);
    } else {
      this.#board.pan(to.x - from.x, to.y - from.y);
    }
  }

  /** @param {PointerEvent} event */
  async #release(event) {
    this.#pressed.delete(event.pointerId);
    const gesture = this.#gesture;
    this.#gesture = undefined;
    await gesture?.finish();
    gesture?.forget();
    this.#board.refresh();
  }

  #giveUp() {
    this.#gesture?.forget();
    this.#gesture = undefined;
  }

  /** @param {MouseEvent} event The second half of a double click was not meant for the board. */
  #click(event) {
    const { floating } = this.#tools;
    if (!floating.isShown() || this.#travel > 4 || event.detail > 1) return;
    floating.moveTo(this.cell());
    floating.putDown();
    this.#landing = event;
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    if (this.#gesture && this.#tool !== "select") return;
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 40);
    // A pinch on a touchpad comes as small turns of the wheel with Ctrl held.
    const change = -pixels / (event.ctrlKey ? 60 : 240);
    this.#board.zoomBy(Math.min(Math.max(change, -1), 1), this.#pointOf(event));
  }
}
