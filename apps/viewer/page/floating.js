import { paintOutline } from "./backdrop.js";
import { allowedMove, moved } from "./camera.js";
import { colour } from "./dom.js";
import { Fetcher } from "./fetcher.js";
import { Frame, floatingPalette } from "./frame.js";
import * as server from "./server.js";

/** @typedef {import("./camera.js").Cell} Cell */

/** For which the mouse must stay still before that counts as choosing a place. */
const REST_MILLISECONDS = 250;

/** A pasted pattern until it is put down. The server has its cells, and the page their place. */
export class Floating {
  /** Where a new one appears. */
  startingPlace = () => this.#board.camera.centre();
  #board;
  #session;
  #frame = new Frame(true);
  /** @type {Cell} */
  #place = { x: 0n, y: 0n };
  /** Where it last stayed. */
  #rest = this.#place;
  #restTimer = 0;
  #isLanding = false;
  #frames = new Fetcher({
    wanted: () => {
      const { floating, colours = [] } = this.#session.state ?? {};
      if (!floating?.extent) return undefined;
      return {
        ...this.#board.camera.viewport(this.#place, floating.extent),
        floating: true,
        snapshot: floating.changes,
        states: colours.length > 0,
        accent: colour("accent"),
      };
    },
    ask: server.frame,
    use: (runs, viewport) => {
      this.#frame.set(
        viewport,
        [{ ...viewport, runs }],
        floatingPalette(this.#session.state?.colours ?? []),
      );
      this.#board.refresh();
    },
  });

  /**
   * @param {import("./board.js").Board} board
   * @param {import("./session.js").Session} session
   */
  constructor(board, session) {
    this.#board = board;
    this.#session = session;
    board.layers.push(this);
    session.listen(({ floating }, before) => {
      if (floating && floating.paste !== before?.floating?.paste) this.#appear(floating.extent);
    });
  }

  isShown() {
    return Boolean(this.#session.state?.floating);
  }

  /** @param {Cell} cell */
  moveTo(cell) {
    this.follow(cell);
    this.#rest = this.#place;
  }

  /** @param {Cell} cell Under a mouse that may be only passing by. */
  follow(cell) {
    if (!this.isShown() || this.#isLanding) return;
    this.#place = allowedMove(cell, this.#session.state);
    clearTimeout(this.#restTimer);
    this.#restTimer = window.setTimeout(() => (this.#rest = this.#place), REST_MILLISECONDS);
    this.#board.refresh();
  }

  /** The mouse has left for a button, and the way there was not meant for the pattern. */
  returnToRest() {
    this.moveTo(this.#rest);
  }

  /** @param {Cell} by */
  moveBy({ x, y }) {
    this.moveTo({ x: this.#place.x + x, y: this.#place.y + y });
  }

  /**
   * A finger drags it from anywhere, so as not to hide it.
   * @param {Cell} start
   * @returns {import("./pointer.js").Gesture}
   */
  begin(start) {
    const from = this.#place;
    return {
      move: ({ x, y }) => this.moveTo({ x: from.x + x - start.x, y: from.y + y - start.y }),
      finish: () => {},
      forget: () => {},
    };
  }

  async putDown() {
    if (!this.isShown() || this.#isLanding) return;
    this.#isLanding = true;
    await this.#session.send("put-down", this.#place);
    this.#isLanding = false;
  }

  refresh() {
    this.#frames.refresh();
  }

  /** @param {CanvasRenderingContext2D} context */
  paint(context) {
    const extent = this.#session.state?.floating?.extent;
    if (!extent) return;
    const { camera } = this.#board;
    this.#frame.paint(context, camera, this.#place);
    paintOutline(context, camera.rectangleOf(moved(extent, this.#place)), { dashed: true });
  }

  /** @param {server.Box | null} extent */
  #appear(extent) {
    const { camera } = this.#board;
    this.#frame = new Frame(true);
    this.#isLanding = false;
    if (extent) camera.zoom = Math.min(camera.zoom, camera.fittingZoom(extent, 1));
    this.#place = this.#rest = allowedMove(this.startingPlace(), this.#session.state);
    this.#board.setFollowing(false);
  }
}
