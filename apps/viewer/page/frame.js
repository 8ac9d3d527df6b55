import { colour } from "./dom.js";

const FULL_SHADE = 63;

/** @param {string} name */
function channelsOf(name) {
  return [1, 3, 5].map((at) => parseInt(colour(name).slice(at, at + 2), 16));
}

/** The colour of each byte of a frame, in the current theme. */
export function makePalette() {
  const [faint, cell] = [channelsOf("faint"), channelsOf("cell")];
  const backgrounds = ["board", "dead", "stable", "active"].map(channelsOf);
  const bytes = new Uint8ClampedArray(4 * 256);
  for (let value = 0; value < 256; value++) {
    const shade = value & FULL_SHADE;
    const background = backgrounds[value >> 6];
    // A region's colour tints its faint pixels, so that it still shows from far away.
    const from = value > FULL_SHADE ? background : faint;
    const share = value > FULL_SHADE ? (shade / FULL_SHADE) ** 2 : (shade - 1) / (FULL_SHADE - 1);
    const mixed = from.map((start, i) => start + (cell[i] - start) * share);
    bytes.set([...(shade === 0 ? background : mixed), 255], 4 * value);
  }
  return new Uint32Array(bytes.buffer);
}

/** The latest pixels from the server, which stay usable while the camera moves on. */
export class Frame {
  canvas = document.createElement("canvas");
  /** @type {import("./server.js").Viewport} */
  viewport = { x: 0n, y: 0n, shift: 0, width: 0, height: 0 };
  #image = new ImageData(1, 1);
  #liveColour = 0;

  /**
   * @param {import("./server.js").Viewport} viewport
   * @param {Uint8Array} runs
   * @param {Uint32Array} palette
   */
  set(viewport, runs, palette) {
    const { width, height } = viewport;
    if (width !== this.#image.width || height !== this.#image.height) {
      this.#image = new ImageData(width, height);
      Object.assign(this.canvas, { width, height });
    }
    const pixels = new Uint32Array(this.#image.data.buffer);
    for (let at = 0, filled = 0; at < runs.length;) {
      let header = 0;
      for (let bits = 0, more = true; more; bits += 7) {
        more = runs[at] >= 0x80;
        header |= (runs[at++] & 0x7f) << bits;
      }
      const end = filled + (header >> 1);
      if (header & 1) pixels.fill(palette[runs[at++]], filled, end);
      else while (filled < end) pixels[filled++] = palette[runs[at++]];
      filled = end;
    }
    this.canvas.getContext("2d", { alpha: false })?.putImageData(this.#image, 0, 0);
    this.viewport = viewport;
    this.#liveColour = palette[FULL_SHADE];
  }

  /** @param {import("./camera.js").Cell} cell */
  showsAlive(cell) {
    const { x, y, shift, width } = this.viewport;
    const at = Number(cell.y - y) * width + Number(cell.x - x);
    return shift === 0 && new Uint32Array(this.#image.data.buffer)[at] === this.#liveColour;
  }
}
