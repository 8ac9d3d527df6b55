import { paintOutline } from "./backdrop.js";
import { cornersOf, most } from "./camera.js";
import { element, find, onDialogSubmit, setText, showDialog } from "./dom.js";
import { Fetcher } from "./fetcher.js";
import { formatCoordinate, formatCount } from "./format.js";
import * as server from "./server.js";

/** @typedef {import("./camera.js").Cell} Cell */

/** At which single cells are easy to see. */
const CLOSE_ZOOM = 3;

/** Where the user is and where the cells are: the position, going to a place, and the signpost. */
export class Places {
  #board;
  #session;
  #toast;
  #fields = ["place-x", "place-y"].map((id) => find(id, HTMLTextAreaElement));
  /** @type {import("./camera.js").Point | undefined} */
  #hover;
  /** @type {server.Box | undefined} What was last gone to, until the cells change. */
  #marked;
  #isLost = false;
  #directions = new Fetcher({
    wanted: () =>
      this.#isLost
        ? { ...this.#board.camera.centre(), snapshot: this.#session.state?.snapshot }
        : undefined,
    ask: server.signpost,
    use: (box) => this.#showSignpost(box),
  });

  /**
   * @param {import("./board.js").Board} board
   * @param {import("./session.js").Session} session
   * @param {import("./dom.js").Toast} toast
   */
  constructor(board, session, toast) {
    this.#board = board;
    this.#session = session;
    this.#toast = toast;
    board.layers.push(this);
    board.onFrame = () => this.#lookAround();
    session.listen((state, before) => {
      if (state.snapshot !== before?.snapshot) this.#marked = undefined;
    });
    element("signpost").addEventListener("click", () =>
      this.goToNearest(board.camera.centre(), board.camera.zoom),
    );
    onDialogSubmit("place", async (button) => {
      const box = await server.place(this.#fields[0].value, this.#fields[1].value);
      if (button?.id === "place-nearest") await this.goToNearest(cornersOf(box)[0]);
      else this.goTo(box);
    });
    // The fields wrap, so that a long number can be read, but take no line breaks.
    element("place-form").addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.target instanceof HTMLTextAreaElement)) return;
      event.preventDefault();
      event.target.form?.requestSubmit();
    });
    for (const field of this.#fields) field.addEventListener("focus", () => field.select());
  }

  /** @param {import("./camera.js").Point | undefined} point */
  showPosition(point) {
    this.#hover = point;
    element("position").hidden = !point;
    if (!point) return;
    const [x, y] = Object.values(this.#board.camera.cellUnder(point)).map(formatCoordinate);
    setText("position", `x ${x}${x.length + y.length > 30 ? "\n" : "\u2003"}y ${y}`);
  }

  /** @param {Cell} cell The dialog starts with its coordinates in full. */
  ask({ x, y }) {
    for (const [index, value] of [`${x}`, `${y}`].entries()) {
      Object.assign(this.#fields[index], { value, rows: Math.min(1 + value.length / 32, 8) });
    }
    showDialog("place");
  }

  /**
   * @param {server.Box} box
   * @param {number} [zoom]
   */
  goTo(box, zoom = Math.max(this.#board.camera.zoom, CLOSE_ZOOM)) {
    this.#marked = box;
    this.#board.lookAt(box, Math.min(zoom, this.#board.camera.fittingZoom(box)));
  }

  /**
   * @param {Cell} cell
   * @param {number} [zoom]
   */
  async goToNearest(cell, zoom) {
    try {
      await this.#session.settled();
      const box = await server.nearest(cell);
      if (box) this.goTo(box, zoom);
      else this.#toast.say("There are no live cells.");
    } catch (error) {
      this.#toast.fail(error);
    }
  }

  refresh() {
    this.showPosition(this.#hover);
  }

  /** @param {CanvasRenderingContext2D} context */
  paint(context) {
    if (!this.#marked) return;
    paintOutline(context, this.#board.camera.rectangleOf(this.#marked), { gap: 5 });
  }

  #lookAround() {
    const { camera, frame } = this.#board;
    // A frame from before the camera's last move says nothing of what it sees now.
    const { x, y, shift } = camera.viewport();
    const isFresh =
      frame.viewport.x === x && frame.viewport.y === y && frame.viewport.shift === shift;
    if (!isFresh && !this.#isLost) return;
    this.#isLost = Boolean(this.#session.state?.bbox) && !frame.showsCells(camera);
    if (!this.#isLost) element("signpost").hidden = true;
    this.#directions.refresh();
  }

  /** @param {server.Box | null} box */
  #showSignpost(box) {
    const signpost = element("signpost");
    signpost.hidden = !box || !this.#isLost;
    if (!box) return;
    const { camera } = this.#board;
    const [[cell], centre] = [cornersOf(box), camera.centre()];
    const [dx, dy] = [cell.x - centre.x, cell.y - centre.y];
    const angle = camera.directionOf(cell);
    signpost.style.setProperty("--across", Math.cos(angle).toFixed(3));
    signpost.style.setProperty("--down", Math.sin(angle).toFixed(3));
    find("signpost-arrow", SVGElement).style.rotate = `${angle}rad`;
    setText("signpost-text", `${formatCount(most(most(dx, -dx), most(dy, -dy)))} cells away`);
  }
}
