// Which part of the universe the board shows. Positions have no size limit, so the centre is a
// fixed-point BigInt and the zoom a logarithm.

import { SHAPED_ZOOM, SHAPES, isOddCell } from "./shapes.js";

/** @typedef {{x: bigint, y: bigint}} Cell */
/** @typedef {{x: number, y: number}} Point In CSS pixels from the top-left corner of the camera's picture. */
/** @typedef {import("./server.js").Box} Box */

const FRACTION_BITS = 16;
const FRACTION = BigInt(FRACTION_BITS);
const CLOSEST_ZOOM = 6;
const FARTHEST_ZOOM = -4096;
export const CLOSEST_FIT = 4;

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

/**
 * @param {Box} box
 * @returns {[first: Cell, end: Cell]} Its top-left cell, and the one beyond its last.
 */
export function cornersOf({ x, y, width, height }) {
  const first = { x: BigInt(x), y: BigInt(y) };
  return [first, { x: first.x + BigInt(width), y: first.y + BigInt(height) }];
}

/**
 * @param {Box} box
 * @param {Cell} by
 * @returns {Box}
 */
export function moved(box, by) {
  return { ...box, x: `${BigInt(box.x) + by.x}`, y: `${BigInt(box.y) + by.y}` };
}

/**
 * The nearest move towards none that keeps the parity of a Margolus or triangular rule.
 * @param {Cell} cell
 * @param {import("./server.js").State | undefined} state
 */
export const allowedMove = ({ x, y }, state) =>
  state?.has_parity ? { x: x - (x % 2n), y: y - (y % 2n) } : { x, y };

/** @type {(a: bigint, b: bigint) => bigint} */
export const least = (a, b) => (a < b ? a : b);

/** @type {(a: bigint, b: bigint) => bigint} */
export const most = (a, b) => (a > b ? a : b);

export class Camera {
  /** Of its picture, which covers the board once the shape has slanted it. */
  width = 1;
  height = 1;
  shape = SHAPES.square;
  board = { width: 1, height: 1 };
  /** log2 of the pixels that a cell takes. */
  zoom = CLOSEST_FIT;
  #x = 0n;
  #y = 0n;

  clone() {
    const copy = Object.assign(new Camera(), this);
    copy.moveTo(this);
    return copy;
  }

  /**
   * @param {{width: number, height: number}} board
   * @param {import("./shapes.js").Shape} shape
   */
  resize(board, shape) {
    const { a, c, d } = shape.slant;
    const height = board.height / d;
    Object.assign(this, { board, shape, height, width: (board.width + Math.abs(c) * height) / a });
  }

  /** From its picture to the board. */
  transform() {
    return new DOMMatrix()
      .translate(this.board.width / 2, this.board.height / 2)
      .multiply(this.shape.slant)
      .translate(-this.width / 2, -this.height / 2);
  }

  /** Whether cells are drawn one by one, as hexagons or triangles. */
  showsShapes() {
    return this.shape !== SHAPES.square && this.zoom >= SHAPED_ZOOM;
  }

  /** @param {Camera} other */
  moveTo(other) {
    [this.#x, this.#y, this.zoom] = [other.#x, other.#y, other.zoom];
  }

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
   * As cellAt(), but by the cells' shapes.
   * @param {Point} point
   */
  cellUnder(point) {
    const cell = this.cellAt(point);
    if (!this.showsShapes()) return cell;
    const [corner, size] = [this.pointOf(cell), 2 ** this.zoom];
    const offset = { x: (point.x - corner.x) / size - 0.5, y: (point.y - corner.y) / size - 0.5 };
    const [dx, dy] = this.shape.step(offset, isOddCell(cell)).map(BigInt);
    return { x: cell.x + dx, y: cell.y + dy };
  }

  centre() {
    return this.cellAt({ x: this.width / 2, y: this.height / 2 });
  }

  /**
   * In radians, clockwise from the right.
   * @param {Cell} cell
   */
  directionOf({ x, y }) {
    const [dx, dy] = [(x << FRACTION) - this.#x, (y << FRACTION) - this.#y];
    const bits = hexBits(most(most(dx, -dx), most(dy, -dy)));
    const way = this.shape.slant.transformPoint({ x: toNumber(dx, -bits), y: toNumber(dy, -bits) });
    return Math.atan2(way.y, way.x);
  }

  /**
   * The pixels that a box takes, cut off a little outside the board.
   * @param {Box} box
   */
  rectangleOf(box) {
    const [first, end] = cornersOf(box).map((cell) => {
      const { x, y } = this.pointOf(cell);
      return {
        x: Math.min(Math.max(x, -20), this.width + 20),
        y: Math.min(Math.max(y, -20), this.height + 20),
      };
    });
    return new DOMRect(first.x, first.y, end.x - first.x, end.y - first.y);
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
   * @param {Box} box
   * @param {number} [share] Of the board's sides that it may take.
   */
  fittingZoom({ width, height }, share = 0.9) {
    const { a, c, d } = this.shape.slant;
    const slanted = BigInt(width) + (c === 0 ? 0n : BigInt(height) / 2n);
    const across = Math.log2((share * this.board.width) / a) - log2(slanted);
    const zoom = Math.min(
      across,
      Math.log2((share * this.board.height) / d) - log2(BigInt(height)),
    );
    // Cells are sharpest when each takes a whole number of pixels, or the other way round.
    return zoom < 0 ? Math.floor(zoom) : Math.log2(Math.floor(2 ** zoom));
  }

  /** @param {Box} box */
  fit(box) {
    this.zoom = Math.min(this.fittingZoom(box), CLOSEST_FIT);
    this.centreOn(box);
  }

  /**
   * @param {Box} box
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
   * @param {Cell} [origin] Where the (0, 0) of the cells to be drawn lies.
   * @param {Box} [within] All those cells, counted from `origin`.
   * @returns {import("./server.js").Viewport}
   */
  viewport(origin = { x: 0n, y: 0n }, within = undefined) {
    const margin = 48;
    const shift = Math.max(Math.ceil(-this.zoom - 1e-6), 0);
    const bits = BigInt(shift);
    const corner = this.cellAt({ x: -margin, y: -margin });
    const size = 2 ** (this.zoom + shift);
    const limits = within && cornersOf(within);
    const [[x, width], [y, height]] = /** @type {const} */ (["x", "y"]).map((axis) => {
      const side = axis === "x" ? this.width : this.height;
      let first = (corner[axis] - origin[axis]) >> bits;
      let last = first + BigInt(Math.ceil((side + 2 * margin) / size));
      if (limits) first = most(first, limits[0][axis] >> bits);
      if (limits) last = least(last, limits[1][axis] >> bits);
      return [first, most(last - first + 1n, 1n)];
    });
    return { x, y, shift, width: Number(width), height: Number(height) };
  }
}
