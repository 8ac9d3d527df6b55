// Which part of the universe the board shows. Positions have no size limit, so the centre is a
// fixed-point BigInt and the zoom a logarithm.

/** @typedef {{x: bigint, y: bigint}} Cell */
/** @typedef {{x: number, y: number}} Point In CSS pixels from the board's top-left corner. */

const FRACTION_BITS = 16;
const FRACTION = BigInt(FRACTION_BITS);
const CLOSEST_ZOOM = 6;
const FARTHEST_ZOOM = -4096;
const CLOSEST_FIT = 4;

/** @param {bigint} value Not negative. */
const hexBits = (value) => 4 * value.toString(16).length;

/**
 * value * 2^exponent
 * @param {number} value
 * @param {number} exponent
 */
function toBig(value, exponent) {
  const whole = Math.floor(exponent) - 20;
  return BigInt(Math.round(value * 2 ** (exponent - whole))) << BigInt(whole);
}

/**
 * value * 2^exponent
 * @param {bigint} value
 * @param {number} exponent
 */
function toNumber(value, exponent) {
  if (value === 0n) return 0;
  const dropped = Math.max(hexBits(value < 0n ? -value : value) - 64, 0);
  return Number(value >> BigInt(dropped)) * 2 ** (exponent + dropped);
}

/** @param {bigint} value Above 0. */
const log2 = (value) => hexBits(value) + Math.log2(toNumber(value, -hexBits(value)));

export class Camera {
  width = 1;
  height = 1;
  /** log2 of the pixels that a cell takes. */
  zoom = CLOSEST_FIT;
  #x = 0n;
  #y = 0n;

  /**
   * Moves the picture by this many pixels.
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    this.#x -= toBig(dx, FRACTION_BITS - this.zoom);
    this.#y -= toBig(dy, FRACTION_BITS - this.zoom);
  }

  /**
   * @param {number} change
   * @param {Point} [anchor] The point that stays where it is.
   */
  zoomBy(change, anchor = { x: this.width / 2, y: this.height / 2 }) {
    const [dx, dy] = [anchor.x - this.width / 2, anchor.y - this.height / 2];
    this.pan(-dx, -dy);
    this.zoom = Math.min(Math.max(this.zoom + change, FARTHEST_ZOOM), CLOSEST_ZOOM);
    this.pan(dx, dy);
  }

  /**
   * @param {Point} point
   * @returns {Cell}
   */
  cellAt({ x, y }) {
    return {
      x: (this.#x + toBig(x - this.width / 2, FRACTION_BITS - this.zoom)) >> FRACTION,
      y: (this.#y + toBig(y - this.height / 2, FRACTION_BITS - this.zoom)) >> FRACTION,
    };
  }

  /**
   * Where the top-left corner of a cell is.
   * @param {Cell} cell
   * @returns {Point}
   */
  pointOf({ x, y }) {
    return {
      x: this.width / 2 + toNumber((x << FRACTION) - this.#x, this.zoom - FRACTION_BITS),
      y: this.height / 2 + toNumber((y << FRACTION) - this.#y, this.zoom - FRACTION_BITS),
    };
  }

  /**
   * The closest zoom that shows all of a box, with some room around it.
   * @param {import("./server.js").Box} box
   */
  fittingZoom({ width, height }) {
    const across = Math.log2(0.9 * this.width) - log2(BigInt(width));
    const zoom = Math.min(across, Math.log2(0.9 * this.height) - log2(BigInt(height)));
    // Cells are sharpest when each takes a whole number of pixels, or the other way round.
    return zoom < 0 ? Math.floor(zoom) : Math.log2(Math.floor(2 ** zoom));
  }

  /** @param {import("./server.js").Box} box */
  fit(box) {
    this.zoom = Math.min(this.fittingZoom(box), CLOSEST_FIT);
    this.centreOn(box);
  }

  /**
   * @param {import("./server.js").Box} box
   * @param {boolean} [gently] Go only part of the way, unless the box would leave the board.
   */
  centreOn(box, gently = false) {
    const dx = ((2n * BigInt(box.x) + BigInt(box.width)) << (FRACTION - 1n)) - this.#x;
    const dy = ((2n * BigInt(box.y) + BigInt(box.height)) << (FRACTION - 1n)) - this.#y;
    const pixels = Math.hypot(...[dx, dy].map((d) => toNumber(d, this.zoom - FRACTION_BITS)));
    const parts = gently && pixels < Math.min(this.width, this.height) / 4 ? 8n : 1n;
    this.#x += dx / parts;
    this.#y += dy / parts;
  }

  /**
   * The pixels to ask the server for: none smaller than the board's own, and a margin for panning.
   * @returns {import("./server.js").Viewport}
   */
  viewport() {
    const margin = 48;
    const shift = Math.max(Math.ceil(-this.zoom - 1e-6), 0);
    const corner = this.cellAt({ x: -margin, y: -margin });
    const size = 2 ** (this.zoom + shift);
    return {
      x: corner.x >> BigInt(shift),
      y: corner.y >> BigInt(shift),
      shift,
      width: Math.ceil((this.width + 2 * margin) / size) + 1,
      height: Math.ceil((this.height + 2 * margin) / size) + 1,
    };
  }
}
