import { colour, contextOf, find } from "./dom.js";
import { formatCount } from "./format.js";

const MOST_SAMPLES = 600;

/**
 * @param {bigint} part
 * @param {bigint} whole
 */
const share = (part, whole) => (whole === 0n ? 0 : Number((part << 16n) / whole) / 2 ** 16);

/** The population of the generations that the page has shown. */
export class Plot {
  #canvas = find("plot", HTMLCanvasElement);
  /** @type {{generation: bigint, population: bigint}[]} */
  #samples = [];

  constructor() {
    new ResizeObserver(() => this.paint()).observe(this.#canvas);
  }

  clear() {
    this.#samples = [];
  }

  /** @param {import("./server.js").State} state */
  add(state) {
    const generation = BigInt(state.generation);
    let samples = this.#samples.filter((sample) => sample.generation < generation);
    if (samples.length >= MOST_SAMPLES) {
      // Keep about one for each pixel across.
      const first = samples[0].generation;
      const columns = samples.map(
        (sample) => ((sample.generation - first) * 300n) / (generation - first),
      );
      samples = samples.filter((_, i) => columns[i] !== columns[i - 1]);
    }
    this.#samples = [...samples, { generation, population: BigInt(state.population) }];
    this.paint();
  }

  paint() {
    const samples = this.#samples;
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    if (width === 0 || samples.length === 0) return;
    const [top, bottom, left, right] = [18.5, height - 18.5, 3, width - 3];
    const [first, last] = [samples[0].generation, samples[samples.length - 1].generation];
    const peak = samples.reduce(
      (most, { population }) => (population > most ? population : most),
      0n,
    );
    const points = samples.map(({ generation, population }) => ({
      x: left + (right - left) * share(generation - first, last - first),
      y: bottom + (top - bottom) * share(population, peak),
    }));

    const context = contextOf(this.#canvas);
    context.clearRect(0, 0, width, height);
    context.fillStyle = colour("border");
    for (const y of [top, (top + bottom) / 2, bottom]) context.fillRect(0, Math.floor(y), width, 1);
    context.fillStyle = colour("muted");
    context.font = "11px system-ui, sans-serif";
    context.textAlign = "left";
    context.fillText(`peak ${formatCount(peak)}`, 0, top - 7);
    context.fillText(`gen ${formatCount(first, 9)}`, 0, height - 3);
    context.textAlign = "right";
    if (last > first) context.fillText(formatCount(last, 9), width, height - 3);

    const end = points[points.length - 1];
    context.strokeStyle = context.fillStyle = colour("accent");
    Object.assign(context, { lineWidth: 1.5, lineJoin: "round" });
    context.beginPath();
    for (const { x, y } of points) context.lineTo(x, y);
    context.stroke();
    context.lineTo(end.x, bottom);
    context.lineTo(left, bottom);
    context.globalAlpha = 0.14;
    context.fill();
    context.globalAlpha = 1;
    context.beginPath();
    context.arc(end.x, end.y, 2.5, 0, 2 * Math.PI);
    context.fill();
  }
}
