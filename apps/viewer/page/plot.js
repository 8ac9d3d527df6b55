import { most } from "./camera.js";
import { colour, contextOf, element, find } from "./dom.js";
import { Fetcher } from "./fetcher.js";
import { formatCount } from "./format.js";
import * as server from "./server.js";

/** @typedef {import("./camera.js").Point} Point */

const MILLISECONDS_BETWEEN_UPDATES = 100;

/**
 * @param {bigint} part
 * @param {bigint} whole
 */
const share = (part, whole) => (whole === 0n ? 0 : Number((part << 16n) / whole) / 2 ** 16);

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Point[]} points Of generations that were all counted.
 * @param {number} bottom
 */
function paintStretch(context, points, bottom) {
  const [start, end] = [points[0], points[points.length - 1]];
  context.beginPath();
  for (const { x, y } of points) context.lineTo(x, y);
  context.stroke();
  context.lineTo(end.x, bottom);
  context.lineTo(start.x, bottom);
  context.globalAlpha = 0.14;
  context.fill();
  context.globalAlpha = 1;
}

/** The population on the way to the present, dashed where it was not counted. */
export class Plot {
  #canvas = find("plot", HTMLCanvasElement);
  /** @type {{generation: bigint, population: bigint, followsGap: boolean}[]} */
  #samples = [];

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    const records = new Fetcher({
      wanted: () => (this.#canvas.clientWidth > 0 ? [session.state?.snapshot] : undefined),
      ask: async () => {
        if (session.state?.playing) {
          await new Promise((resolve) => setTimeout(resolve, MILLISECONDS_BETWEEN_UPDATES));
        }
        return server.populations();
      },
      use: (samples) => {
        this.#samples = samples.map(([generation, population, followsGap]) => ({
          generation: BigInt(generation),
          population: BigInt(population),
          followsGap,
        }));
        this.paint();
      },
    });
    session.listen(() => void records.refresh());
    new ResizeObserver(() => records.refresh().then(() => this.paint())).observe(this.#canvas);
  }

  paint() {
    const samples = this.#samples;
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    if (width === 0 || samples.length === 0) return;
    const [top, bottom, left, right] = [18.5, height - 18.5, 3, width - 3];
    const [first, last] = [samples[0].generation, samples[samples.length - 1].generation];
    const highest = samples.map(({ population }) => population).reduce(most);
    const hasGaps = samples.some(({ followsGap }) => followsGap);
    const title = `${hasGaps ? "highest counted" : "peak"} ${formatCount(highest)}`;
    this.#canvas.setAttribute("aria-label", `Population against generation: ${title}`);
    element("plot-note").hidden = !hasGaps;

    const context = contextOf(this.#canvas);
    context.clearRect(0, 0, width, height);
    context.fillStyle = colour("border");
    for (const y of [top, (top + bottom) / 2, bottom]) context.fillRect(0, Math.floor(y), width, 1);
    context.fillStyle = colour("muted");
    context.font = "11px system-ui, sans-serif";
    context.textAlign = "left";
    context.fillText(title, 0, top - 7);
    context.fillText(`gen ${formatCount(first, 9)}`, 0, height - 3);
    context.textAlign = "right";
    if (last > first) context.fillText(formatCount(last, 9), width, height - 3);

    /** @type {Point[][]} */
    const stretches = [[]];
    for (const { generation, population, followsGap } of samples) {
      if (followsGap) stretches.push([]);
      stretches[stretches.length - 1].push({
        x: left + (right - left) * share(generation - first, last - first),
        y: bottom + (top - bottom) * share(population, highest),
      });
    }
    context.strokeStyle = context.fillStyle = colour("accent");
    Object.assign(context, { lineWidth: 1.5, lineJoin: "round" });
    for (const points of stretches) paintStretch(context, points, bottom);
    context.beginPath();
    for (const { x, y } of stretches.flat()) context.lineTo(x, y);
    context.setLineDash([3, 3]);
    context.stroke();
    context.setLineDash([]);
    const { x, y } = stretches.flat()[samples.length - 1];
    context.beginPath();
    context.arc(x, y, 1.5, 0, 2 * Math.PI);
    context.fill();
  }
}
