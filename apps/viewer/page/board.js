import { Camera } from "./camera.js";
import { colour, contextOf, find, setPressed, setText } from "./dom.js";
import { formatScale } from "./format.js";
import { Frame, makePalette } from "./frame.js";
import * as server from "./server.js";

/** @typedef {{cells: import("./camera.js").Cell[], alive: boolean}} Stroke */

const ORIGIN = { x: "0", y: "0", width: "1", height: "1" };

/** @param {number} position Moved to the nearest edge between two pixels of the screen. */
const sharp = (position) => Math.round(position * devicePixelRatio) / devicePixelRatio;

/**
 * The canvas with the cells. It redraws its last frame at once wherever the camera goes, and asks
 * the server for a fresh one, with one request under way at a time.
 */
export class Board {
  canvas = find("board", HTMLCanvasElement);
  camera = new Camera();
  frame = new Frame();
  /** @type {Set<Stroke>} Drawn by the user, and not yet in a frame. */
  strokes = new Set();
  /** @type {server.State | undefined} */
  #state;
  #palette = makePalette();
  #following = false;
  #frameKey = "";
  #paintRequested = false;
  /** @type {Promise<void> | undefined} */
  #fetching;
  #zoomToGo = 0;
  /** @type {import("./camera.js").Point | undefined} */
  #zoomAnchor;

  constructor() {
    this.canvas.getContext("2d", { alpha: false });
    const resize = () => {
      this.camera.width = Math.max(this.canvas.clientWidth, 1);
      this.camera.height = Math.max(this.canvas.clientHeight, 1);
      this.refresh();
    };
    new ResizeObserver(resize).observe(this.canvas);
    resize();
  }

  /**
   * Resolves when the board shows this state.
   * @param {server.State} state
   */
  show(state) {
    const isNew = state.pattern !== this.#state?.pattern;
    this.#state = state;
    if (isNew) this.#fitCamera();
    else if (this.#following) this.#follow(state.playing);
    return this.#fetch();
  }

  /** Call after any change to the camera or the strokes. */
  refresh() {
    this.#requestPaint();
    return this.#fetch();
  }

  changeTheme() {
    this.#palette = makePalette();
    this.#frameKey = "";
    this.refresh();
  }

  fit() {
    this.#fitCamera();
    this.refresh();
  }

  setFollowing(following = !this.#following) {
    this.#following = following;
    setPressed("follow", following);
    if (following) this.#follow(false);
    this.refresh();
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    this.camera.pan(dx, dy);
    this.setFollowing(false);
  }

  /**
   * Zooms over the next few frames.
   * @param {number} change
   * @param {import("./camera.js").Point} [anchor]
   */
  zoomBy(change, anchor) {
    this.#zoomToGo += change;
    this.#zoomAnchor = anchor;
    const box = this.#state?.bbox;
    if (box && this.camera.zoom + this.#zoomToGo > this.camera.fittingZoom(box)) {
      this.setFollowing(false);
    }
    this.#requestPaint();
  }

  /** @param {1 | -1} direction To the next power of two. */
  zoomStep(direction) {
    const goal = this.camera.zoom + this.#zoomToGo;
    this.zoomBy(direction * (Math.floor(direction * goal + 1.01) - direction * goal));
  }

  #fitCamera() {
    this.#zoomToGo = 0;
    this.camera.fit(this.#state?.bbox ?? ORIGIN);
  }

  /** @param {boolean} gently */
  #follow(gently) {
    const box = this.#state?.bbox;
    if (!box) return;
    this.camera.zoom = Math.min(this.camera.zoom, this.camera.fittingZoom(box));
    this.camera.centreOn(box, gently);
  }

  #fetch() {
    // A lost server is reported by the loop that polls the state.
    this.#fetching ??= this.#fetchUntilFresh()
      .catch(() => {})
      .finally(() => (this.#fetching = undefined));
    return this.#fetching;
  }

  async #fetchUntilFresh() {
    while (this.#state) {
      const viewport = this.camera.viewport();
      const key = [this.#state.snapshot, ...Object.values(viewport)].join();
      if (key === this.#frameKey) return;
      this.frame.set(viewport, await server.frame(this.#state.snapshot, viewport), this.#palette);
      this.#frameKey = key;
      this.#requestPaint();
    }
  }

  #requestPaint() {
    if (this.#paintRequested) return;
    this.#paintRequested = true;
    requestAnimationFrame(() => {
      this.#paintRequested = false;
      if (this.#zoomToGo !== 0) {
        const change = Math.abs(this.#zoomToGo) < 0.02 ? this.#zoomToGo : 0.3 * this.#zoomToGo;
        this.#zoomToGo -= change;
        this.camera.zoomBy(change, this.#following ? undefined : this.#zoomAnchor);
        this.refresh();
      }
      this.#paint();
    });
  }

  #paint() {
    const context = contextOf(this.canvas);
    this.#paintFrame(context);
    const size = 2 ** this.camera.zoom;
    for (const { cells, alive } of this.strokes) {
      context.fillStyle = colour(alive ? "cell" : "board");
      for (const { x, y } of cells.map((cell) => this.camera.pointOf(cell))) {
        context.fillRect(x, y, size, size);
      }
    }
    if (size > 4) this.#paintLines(context, size);
    this.#paintOutside(context);
    setText("scale", formatScale(this.camera.zoom));
  }

  /** @param {CanvasRenderingContext2D} context */
  #paintFrame(context) {
    const { x, y, shift, width, height } = this.frame.viewport;
    const corner = this.camera.pointOf({ x: x << BigInt(shift), y: y << BigInt(shift) });
    const size = 2 ** (this.camera.zoom + shift);
    const isUsable = width > 0 && size <= 1024;
    const [right, bottom] = [corner.x + width * size, corner.y + height * size];
    const { camera } = this;
    if (
      !isUsable ||
      corner.x > 0 ||
      corner.y > 0 ||
      right < camera.width ||
      bottom < camera.height
    ) {
      context.fillStyle = colour("board");
      context.fillRect(0, 0, camera.width, camera.height);
    }
    if (!isUsable) return;
    const devicePixels = size * devicePixelRatio;
    const isWhole = Math.abs(devicePixels - Math.round(devicePixels)) < 1e-4;
    context.imageSmoothingEnabled = devicePixels < 3 && !isWhole;
    context.drawImage(
      this.frame.canvas,
      sharp(corner.x),
      sharp(corner.y),
      width * size,
      height * size,
    );
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} size Of a cell.
   */
  #paintLines(context, size) {
    const { width, height } = this.camera;
    const first = this.camera.pointOf(this.camera.cellAt({ x: 0, y: 0 }));
    const thickness = 1 / devicePixelRatio;

    context.fillStyle = colour("line");
    context.globalAlpha = Math.min((size - 4) / 6, 1);
    for (let x = first.x; x < width; x += size) context.fillRect(sharp(x), 0, thickness, height);
    for (let y = first.y; y < height; y += size) context.fillRect(0, sharp(y), width, thickness);
    context.globalAlpha = 1;
  }

  /** @param {CanvasRenderingContext2D} context */
  #paintOutside(context) {
    if (!this.#state) return;
    const { grid } = this.#state;
    const { width, height } = this.camera;
    const first = this.camera.pointOf({ x: BigInt(grid.x), y: BigInt(grid.y) });
    const end = this.camera.pointOf({
      x: BigInt(grid.x + grid.width),
      y: BigInt(grid.y + grid.height),
    });
    const within = (/** @type {number} */ at, /** @type {number} */ side) =>
      Math.min(Math.max(at, 0), side);
    context.fillStyle = colour("outside");
    if (grid.width > 0) {
      context.fillRect(0, 0, within(first.x, width), height);
      context.fillRect(within(end.x, width), 0, width, height);
    }
    if (grid.height > 0) {
      context.fillRect(0, 0, width, within(first.y, height));
      context.fillRect(0, within(end.y, height), width, height);
    }
  }
}
