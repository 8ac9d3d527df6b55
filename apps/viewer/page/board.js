import { paintLines, paintOutside, setGround } from "./backdrop.js";
import { CLOSEST_FIT, Camera } from "./camera.js";
import { colour, contextOf, find, remembered, setPressed, setText } from "./dom.js";
import { Fetcher } from "./fetcher.js";
import { formatScale } from "./format.js";
import { Frame, boardPalette, missingParts } from "./frame.js";
import { SHAPES } from "./shapes.js";
import * as server from "./server.js";

/**
 * @typedef {object} Layer Something that lies over the cells.
 * @property {(context: CanvasRenderingContext2D) => void} paint
 * @property {() => unknown} [refresh] Called when the camera or the cells may have changed.
 */

const ORIGIN = { x: "0", y: "0", width: "1", height: "1" };

/**
 * All of a bounded grid. Along an infinite side it reaches as far as the cells.
 * @param {server.State} state
 * @returns {server.Box}
 */
function gridOf({ grid, extent }) {
  return {
    ...(extent ?? ORIGIN),
    ...(grid.width > 0 && { x: `${grid.x}`, width: `${grid.width}` }),
    ...(grid.height > 0 && { y: `${grid.y}`, height: `${grid.height}` }),
  };
}

/**
 * The canvas with the cells. It redraws its last frame at once wherever the camera goes, and asks
 * the server for a fresh one.
 */
export class Board {
  canvas = find("board", HTMLCanvasElement);
  camera = new Camera();
  frame = new Frame(false);
  /** @type {Layer[]} */
  layers = [];
  onFrame = () => {};
  /** @type {server.State | undefined} */
  #state;
  #palette = boardPalette([]);
  #palettes = 0;
  #following = false;
  #closestFollow = CLOSEST_FIT;
  /** @type {Camera | undefined} Where following leads. The camera goes there with the frame. */
  #lead;
  #leads = 0;
  /** @type {WeakMap<object, {camera: Camera, zoomed: number}>} For each frame on its way. */
  #leadOf = new WeakMap();
  /** The sum of all zooming by hand. */
  #zoomed = 0;
  #paintRequested = false;
  /** The timer that takes a pan or a zoom for ended; 0 at rest. */
  #motionEnd = 0;
  #zoomToGo = 0;
  /** @type {import("./camera.js").Point | undefined} */
  #zoomAnchor;
  /** @type {Parameters<typeof server.frame>[0] | undefined} */
  #lastFetched;
  #frames = new Fetcher({
    wanted: () => this.#wantedFrame(),
    ask: (wanted) => this.#fetchParts(wanted),
    use: (parts, viewport) => {
      this.frame.set(viewport, parts, this.#palette);
      this.#catchUp(viewport);
      this.onFrame();
      this.#requestPaint();
    },
  });

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.canvas.getContext("2d", { alpha: false });
    new ResizeObserver(() => this.#resize()).observe(this.canvas);
    this.#resize();
    this.setFollowing(remembered("follow") === "true");
    session.listen((state, before) => this.#show(state, before));
  }

  /** Call after any change to the camera or a layer. Resolves when the frame is fresh. */
  refresh() {
    for (const layer of this.layers) layer.refresh?.();
    this.#requestPaint();
    return this.#frames.refresh();
  }

  changeColours() {
    const colours = this.#state?.colours ?? [];
    setGround(colours[0]);
    this.#palette = boardPalette(colours);
    this.#palettes++;
    this.refresh();
  }

  /** @param {server.Box | null | undefined} [box] */
  fit(box = this.#state?.extent) {
    this.#zoomToGo = 0;
    this.#closestFollow = CLOSEST_FIT;
    this.#lead = undefined;
    this.camera.fit(box ?? (this.#state ? gridOf(this.#state) : ORIGIN));
    this.refresh();
  }

  /**
   * @param {server.Box} box
   * @param {number} zoom
   */
  lookAt(box, zoom) {
    this.#zoomToGo = 0;
    this.camera.zoom = zoom;
    this.camera.centreOn(box);
    this.setFollowing(false);
  }

  setFollowing(following = !this.#following) {
    if (following !== this.#following) remembered("follow", `${following}`);
    this.#following = following;
    setPressed("follow", following);
    this.#closestFollow = Math.max(this.camera.zoom, CLOSEST_FIT);
    this.#lead = undefined;
    if (following) this.#follow(false);
    this.refresh();
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    this.camera.pan(dx, dy);
    this.#noteMotion();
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
    this.#closestFollow = this.camera.zoom + this.#zoomToGo;
    this.#requestPaint();
  }

  /** @param {1 | -1} direction To the next power of two. */
  zoomStep(direction) {
    const goal = this.camera.zoom + this.#zoomToGo;
    this.zoomBy(direction * (Math.floor(direction * goal + 1.01) - direction * goal));
  }

  /**
   * @param {server.State} state
   * @param {server.State | undefined} before
   */
  #show(state, before) {
    this.#state = state;
    const differs = (/** @type {keyof server.State} */ field) =>
      JSON.stringify(state[field]) !== JSON.stringify(before?.[field]);
    if (differs("colours")) this.changeColours();
    if (differs("cell_shape")) this.#resize();
    const isBounded = state.grid.width > 0 || state.grid.height > 0;
    if (differs("pattern")) {
      // A grid is shown whole as long as single cells can then be seen.
      this.fit(
        isBounded && this.camera.fittingZoom(gridOf(state)) >= 0 ? gridOf(state) : undefined,
      );
    } else if (differs("grid") && (isBounded || differs("extent"))) {
      this.fit(gridOf(state));
    } else if (this.#following && (differs("snapshot") || differs("playing"))) {
      this.#follow(state.playing);
    }
    return this.refresh();
  }

  #resize() {
    const [width, height] = [this.canvas.clientWidth || 1, this.canvas.clientHeight || 1];
    this.camera.resize({ width, height }, SHAPES[this.#state?.cell_shape ?? "square"]);
    this.#lead = undefined;
    this.refresh();
  }

  #wantedFrame() {
    if (!this.#state) return undefined;
    const wanted = {
      ...(this.#lead ?? this.camera).viewport(),
      snapshot: this.#state.snapshot,
      states: this.#state.colours.length > 0,
      palette: this.#palettes,
      lead: this.#leads,
    };
    if (this.#lead) this.#leadOf.set(wanted, { camera: this.#lead.clone(), zoomed: this.#zoomed });
    return wanted;
  }

  /** @param {{lead: number}} arrived What was wanted of a frame that is now in use. */
  #catchUp(arrived) {
    const lead = this.#leadOf.get(arrived);
    if (!lead || !this.#lead) return;
    this.camera.moveTo(lead.camera);
    this.camera.zoomBy(this.#zoomed - lead.zoomed);
    if (arrived.lead === this.#leads) this.#lead = undefined;
    for (const layer of this.layers) layer.refresh?.();
  }

  /** @param {Parameters<typeof server.frame>[0]} wanted */
  async #fetchParts(wanted) {
    const parts = await Promise.all(
      missingParts(wanted, this.#lastFetched).map(async (part) => ({
        ...part,
        runs: await server.frame(part),
      })),
    );
    this.#lastFetched = wanted;
    return parts;
  }

  /** @param {boolean} gently */
  #follow(gently) {
    const box = this.#state?.bbox;
    if (!box) return;
    const camera = (this.#lead ??= this.camera.clone());
    this.#leads++;
    // It comes closer only with room to spare, or a pulsing pattern would pump the zoom.
    const roomy = Math.min(camera.fittingZoom(box, 0.6), this.#closestFollow);
    if (this.#zoomToGo === 0) camera.zoom = Math.max(camera.zoom, roomy);
    camera.zoom = Math.min(camera.zoom, camera.fittingZoom(box));
    camera.centreOn(box, gently);
  }

  #noteMotion() {
    clearTimeout(this.#motionEnd);
    this.#motionEnd = window.setTimeout(() => {
      this.#motionEnd = 0;
      this.#requestPaint();
    }, 150);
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
        this.#lead?.zoomBy(change);
        this.#zoomed += change;
        this.#noteMotion();
        this.refresh();
      }
      this.#paint();
    });
  }

  #paint() {
    const context = contextOf(this.canvas);
    const { camera } = this;
    const { a, b, c, d, e, f } = camera.transform();
    context.transform(a, b, c, d, e, f);
    const { left, top, right, bottom } = this.frame.rectangleIn(camera);
    if (
      camera.showsShapes() ||
      left > 0 ||
      top > 0 ||
      right < camera.width ||
      bottom < camera.height
    ) {
      context.fillStyle = colour("board");
      context.fillRect(0, 0, camera.width, camera.height);
    }
    this.frame.paint(context, camera, undefined, this.#motionEnd !== 0 || this.#state?.playing);
    paintLines(context, camera);
    if (this.#state) paintOutside(context, camera, this.#state.grid);
    for (const layer of this.layers) layer.paint(context);
    setText("scale", formatScale(camera.zoom));
  }
}
