import { element, setPressed, setText } from "./dom.js";
import { formatCount } from "./format.js";

/** @typedef {import("./camera.js").Point} Point */
/** @typedef {import("./board.js").Stroke} Stroke */

export const TOOLS = /** @type {const} */ (["pan", "draw", "erase"]);

/** @param {MouseEvent} event */
const pointOf = (event) => ({ x: event.offsetX, y: event.offsetY });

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

/** Mouse, pen and touch on the board: moving, zooming and drawing. */
export class Pointer {
  #board;
  #toast;
  #onStroke;
  /** @type {(typeof TOOLS)[number]} */
  #tool = "pan";
  /** @type {Map<number, Point>} */
  #pressed = new Map();
  /** @type {Stroke | undefined} */
  #stroke;

  /**
   * @param {import("./board.js").Board} board
   * @param {import("./dom.js").Toast} toast
   * @param {(stroke: Stroke) => void} onStroke
   */
  constructor(board, toast, onStroke) {
    this.#board = board;
    this.#toast = toast;
    this.#onStroke = onStroke;
    const { canvas } = board;
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("lostpointercapture", (event) => this.#release(event));
    canvas.addEventListener("pointerleave", () => (element("position").hidden = true));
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

  /** @param {PointerEvent} event */
  #press(event) {
    this.#board.canvas.setPointerCapture(event.pointerId);
    this.#pressed.set(event.pointerId, pointOf(event));
    // A second finger turns a stroke into a pinch.
    if (this.#stroke) this.#board.strokes.delete(this.#stroke);
    this.#stroke = undefined;
    if (this.#tool === "pan" || event.button !== 0 || this.#pressed.size > 1) return;
    if (this.#board.camera.zoom < -0.01) {
      this.#toast.say("Zoom in to 1:1 or closer to change cells.");
      return;
    }
    const cell = this.#board.camera.cellAt(pointOf(event));
    const alive = this.#tool === "draw" && !this.#board.frame.showsAlive(cell);
    this.#stroke = { cells: [cell], alive };
    this.#board.strokes.add(this.#stroke);
    this.#board.setFollowing(false);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const point = pointOf(event);
    const before = this.#pressed.get(event.pointerId);
    if (before) this.#drag(before, point);
    if (before) this.#pressed.set(event.pointerId, point);
    const { x, y } = this.#board.camera.cellAt(point);
    element("position").hidden = false;
    setText("position", `x ${formatCount(x)}\u2003y ${formatCount(y)}`);
  }

  /**
   * @param {Point} from
   * @param {Point} to
   */
  #drag(from, to) {
    const { camera } = this.#board;
    const other = [...this.#pressed.values()].find((point) => point !== from);
    if (this.#stroke) {
      extend(this.#stroke, camera.cellAt(to));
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
  #release(event) {
    this.#pressed.delete(event.pointerId);
    if (this.#stroke) this.#onStroke(this.#stroke);
    this.#stroke = undefined;
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    if (this.#stroke) return;
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 40);
    // A pinch on a touchpad comes as small turns of the wheel with Ctrl held.
    const change = -pixels / (event.ctrlKey ? 60 : 240);
    this.#board.zoomBy(Math.min(Math.max(change, -1), 1), pointOf(event));
  }
}
