import { colour } from "./dom.js";
import { isOddCell, traceCell } from "./shapes.js";

/** @typedef {import("./camera.js").Cell} Cell */
/** @typedef {import("./server.js").Viewport & {states: boolean}} Viewport */
/** @typedef {import("./server.js").Viewport & {runs: Uint8Array}} Part */

const FULL_SHADE = 63;
const UNMOVED = { x: 0n, y: 0n };

/** @param {number} position Moved to the nearest edge between two pixels of the screen. */
export const sharp = (position) => Math.round(position * devicePixelRatio) / devicePixelRatio;

/** @param {string} hex Such as `#ffc48a`. */
export const channelsOf = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));

/** @param {string} hex */
export const isDark = (hex) => channelsOf(hex).reduce((a, b) => a + b) < 3 * 128;

/** @param {(value: number) => number[]} rgbaOf */
function paletteOf(rgbaOf) {
  const bytes = new Uint8ClampedArray(4 * 256);
  for (let value = 0; value < 256; value++) bytes.set(rgbaOf(value), 4 * value);
  return new Uint32Array(bytes.buffer);
}

/**
 * The colour of each byte of a frame, in the current theme.
 * @param {string[]} colours Of the states, if the bytes are those.
 */
export function boardPalette(colours) {
  if (colours.length > 0) {
    return paletteOf((state) => [...channelsOf(colours[state] ?? colours[1]), 255]);
  }
  const [faint, cell, ...backgrounds] = ["faint", "cell", "board", "dead", "stable", "active"]
    .map(colour)
    .map(channelsOf);
  return paletteOf((value) => {
    const shade = value & FULL_SHADE;
    const background = backgrounds[value >> 6];
    // A region's colour tints its faint pixels, so that it still shows from far away.
    const from = value > FULL_SHADE ? background : faint;
    const share = value > FULL_SHADE ? (shade / FULL_SHADE) ** 2 : (shade - 1) / (FULL_SHADE - 1);
    const mixed = from.map((start, i) => start + (cell[i] - start) * share);
    return [...(shade === 0 ? background : mixed), 255];
  });
}

/** @param {string[]} colours As boardPalette(), for cells through which the board shows. */
export function floatingPalette(colours) {
  const accent = colour("accent");
  return paletteOf((value) => [...channelsOf(colours[value] ?? accent), value > 0 ? 255 : 0]);
}

/**
 * What must be fetched of a frame: if it differs from the last only by a short pan, just the strips
 * that came into view.
 * @template {Viewport} Wanted
 * @param {Wanted} wanted
 * @param {Wanted | undefined} last
 * @returns {Wanted[]}
 */
export function missingParts(wanted, last) {
  const { x, y, width, height } = wanted;
  if (!last || `${Object.values({ ...last, x, y })}` !== `${Object.values(wanted)}`)
    return [wanted];
  const [dx, dy] = [Number(x - last.x), Number(y - last.y)];
  if (Math.abs(dx) / width + Math.abs(dy) / height >= 1 || (!dx && !dy)) return [wanted];
  return [
    { ...wanted, x: dx > 0 ? x + BigInt(width - dx) : x, width: Math.abs(dx) },
    { ...wanted, y: dy > 0 ? y + BigInt(height - dy) : y, height: Math.abs(dy) },
  ].filter((part) => part.width > 0 && part.height > 0);
}

/** The latest pixels from the server, which stay usable while the camera moves on. */
export class Frame {
  /** @type {Viewport} */
  viewport = { x: 0n, y: 0n, shift: 0, width: 0, height: 0, states: false };
  #canvas = document.createElement("canvas");
  #image = new ImageData(1, 1);
  #values = new Uint8Array(1);

  /** @param {boolean} alpha Whether its palette has clear colours. */
  constructor(alpha) {
    this.#canvas.getContext("2d", { alpha });
  }

  /**
   * @param {Viewport} viewport
   * @param {Part[]} parts All of it, or what the last viewport lacks.
   * @param {Uint32Array} palette
   */
  set(viewport, parts, palette) {
    const { width, height } = viewport;
    this.#resize(width, height);
    const pixels = new Uint32Array(this.#image.data.buffer, 0, width * height);
    const indexOf = (/** @type {Cell} */ { x, y }) =>
      Number(y - viewport.y) * width + Number(x - viewport.x);
    if (parts[0].width === width && parts[0].height === height) {
      decode(parts[0].runs, this.#values, pixels, palette);
    } else {
      // What wraps round into another row lands where a part goes.
      const by = indexOf(this.viewport);
      for (const array of [this.#values, pixels])
        array.copyWithin(Math.max(by, 0), Math.max(-by, 0));
      for (const part of parts) this.#insert(part, indexOf(part), pixels, palette);
    }
    this.#canvas.getContext("2d")?.putImageData(this.#image, 0, 0);
    this.viewport = viewport;
  }

  /**
   * Every step of a zoom has another size, so memory that is large enough is kept.
   * @param {number} width
   * @param {number} height
   */
  #resize(width, height) {
    if (width === this.#image.width && height === this.#image.height) return;
    const count = width * height;
    const fits = count <= this.#values.buffer.byteLength;
    const [colours, values] = fits
      ? [this.#image.data.buffer, this.#values.buffer]
      : [new ArrayBuffer(4 * count), new ArrayBuffer(count)];
    this.#image = new ImageData(new Uint8ClampedArray(colours, 0, 4 * count), width, height);
    this.#values = new Uint8Array(values, 0, count);
    if (width > this.#canvas.width) this.#canvas.width = width;
    if (height > this.#canvas.height) this.#canvas.height = height;
  }

  /**
   * @param {Part} part
   * @param {number} at
   * @param {Uint32Array} pixels
   * @param {Uint32Array} palette
   */
  #insert({ runs, width, height }, at, pixels, palette) {
    const [values, colours] = [new Uint8Array(width * height), new Uint32Array(width * height)];
    decode(runs, values, colours, palette);
    for (let from = 0; from < values.length; from += width, at += this.#image.width) {
      this.#values.set(values.subarray(from, from + width), at);
      pixels.set(colours.subarray(from, from + width), at);
    }
  }

  /** @param {Cell} cell Its state; 0 unless the frame shows single cells. */
  stateAt(cell) {
    const { x, y, shift, width, states } = this.viewport;
    const value = shift === 0 ? this.#values[Number(cell.y - y) * width + Number(cell.x - x)] : 0;
    return states ? value : Math.sign(value & FULL_SHADE);
  }

  /** @param {import("./camera.js").Camera} camera Whether it sees any of the frame's cells. */
  showsCells(camera) {
    const { x, y, shift, width, height, states } = this.viewport;
    const first = camera.cellAt({ x: 0, y: 0 });
    const last = camera.cellAt({ x: camera.width - 1, y: camera.height - 1 });
    const [left, right] = [first, last].map((cell) => Number((cell.x >> BigInt(shift)) - x));
    const [top, bottom] = [first, last].map((cell) => Number((cell.y >> BigInt(shift)) - y));
    const [values, mask] = [this.#values, states ? 255 : FULL_SHADE];
    for (let row = Math.max(top, 0); row <= Math.min(bottom, height - 1); row++) {
      const end = row * width + Math.min(right, width - 1);
      for (let at = row * width + Math.max(left, 0); at <= end; at++) {
        if (values[at] & mask) return true;
      }
    }
    return false;
  }

  /**
   * Where it goes on the board; nowhere if it is from too different a zoom.
   * @param {import("./camera.js").Camera} camera
   * @param {Cell} origin Where its cell (0, 0) lies.
   */
  rectangleIn(camera, origin = UNMOVED) {
    const { x, y, shift, width, height } = this.viewport;
    const bits = BigInt(shift);
    const corner = camera.pointOf({ x: origin.x + (x << bits), y: origin.y + (y << bits) });
    const size = 2 ** (camera.zoom + shift);
    if (size > 1024) return new DOMRect();
    return new DOMRect(sharp(corner.x), sharp(corner.y), width * size, height * size);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {import("./camera.js").Camera} camera
   * @param {Cell} origin
   * @param {boolean} [inHaste] Leaves out smoothing, which is slow without a graphics card.
   */
  paint(context, camera, origin = UNMOVED, inHaste = false) {
    const { x, y, width, height } = this.rectangleIn(camera, origin);
    if (width === 0) return;
    if (camera.showsShapes() && this.viewport.shift === 0)
      return this.#paintShapes(context, camera, origin);
    const devicePixels = (width / this.viewport.width) * devicePixelRatio;
    const isWhole = Math.abs(devicePixels - Math.round(devicePixels)) < 1e-4;
    context.imageSmoothingEnabled = devicePixels < 3 && !isWhole && !inHaste;
    context.drawImage(
      this.#canvas,
      0,
      0,
      this.#image.width,
      this.#image.height,
      x,
      y,
      width,
      height,
    );
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {import("./camera.js").Camera} camera
   * @param {Cell} origin
   */
  #paintShapes(context, camera, origin) {
    const { width, height } = this.viewport;
    const first = { x: origin.x + this.viewport.x, y: origin.y + this.viewport.y };
    const [start, size] = [camera.pointOf(first), 2 ** camera.zoom];
    const corners = [isOddCell(first), !isOddCell(first)].map(camera.shape.corners);
    // The frame may be from farther out, with far more cells than are in view.
    const [left, top] = [start.x, start.y].map((at) => Math.max(Math.floor(-at / size) - 1, 0));
    const right = Math.min((camera.width - start.x) / size + 1, width);
    const bottom = Math.min((camera.height - start.y) / size + 1, height);
    let inked = 0;
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        const at = row * width + column;
        if (this.#values[at] === 0) continue;
        if (this.#values[at] !== inked) {
          inked = this.#values[at];
          context.fillStyle = `rgb(${this.#image.data.subarray(4 * at, 4 * at + 3).join()})`;
        }
        context.beginPath();
        const corner = { x: start.x + column * size, y: start.y + row * size };
        traceCell(context, corners[(row + column) % 2], corner, size);
        context.fill();
      }
    }
  }
}

/**
 * @param {Uint8Array} bytes As frame_bytes.hpp describes.
 * @param {Uint8Array} values
 * @param {Uint32Array} pixels
 * @param {Uint32Array} palette
 */
function decode(bytes, values, pixels, palette) {
  const bits = bytes[0];
  if (bits === 0) return decodeRuns(bytes.subarray(1), values, pixels, palette);
  const table = bytes.subarray(1, 1 + (1 << bits));
  const colours = Uint32Array.from(table, (value) => palette[value]);
  const [mask, count, inByte] = [table.length - 1, values.length, (8 / bits) | 0];
  for (let at = 1 + table.length, filled = 0; filled < count; at++) {
    const end = Math.min(filled + inByte, count);
    for (let codes = bytes[at]; filled < end; filled++, codes >>= bits) {
      values[filled] = table[codes & mask];
      pixels[filled] = colours[codes & mask];
    }
  }
}

/**
 * @param {Uint8Array} runs
 * @param {Uint8Array} values
 * @param {Uint32Array} pixels
 * @param {Uint32Array} palette
 */
function decodeRuns(runs, values, pixels, palette) {
  for (let at = 0, filled = 0; at < runs.length;) {
    let header = 0;
    for (let bits = 0, more = true; more; bits += 7) {
      more = runs[at] >= 0x80;
      header |= (runs[at++] & 0x7f) << bits;
    }
    const end = filled + (header >> 1);
    if (header & 1) {
      values.fill(runs[at], filled, end);
      pixels.fill(palette[runs[at++]], filled, end);
    } else {
      values.set(runs.subarray(at, at + end - filled), filled);
      for (; filled < end; filled++) pixels[filled] = palette[runs[at++]];
    }
    filled = end;
  }
}
