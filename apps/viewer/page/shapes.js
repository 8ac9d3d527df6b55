// Hexagonal and triangular cells. The camera and the layers see a square lattice whatever the rule.
// The board then slants and stretches all that they paint, so that the cells come out regular.

/** @typedef {{x: number, y: number}} Point */

/**
 * @typedef {object} Shape
 * @property {DOMMatrixReadOnly} slant From the lattice to the screen. It shrinks nothing.
 * @property {(isOdd: boolean) => number[][]} corners From a cell's middle, given whether x + y is odd.
 * @property {(offset: Point, isOdd: boolean) => number[]} step From the cell whose square holds a
 *     point to the one whose shape does. The offset counts from the middle of the first.
 */

/** From which cells are large enough to have a shape. */
export const SHAPED_ZOOM = 2.5;

const ROOT_3 = Math.sqrt(3);

// prettier-ignore
const HEXAGON = [[1, 2], [2, 1], [1, -1], [-1, -2], [-2, -1], [-1, 1]].map(([x, y]) => [x / 3, y / 3]);

/** @type {Record<import("./server.js").State["cell_shape"], Shape>} */
// prettier-ignore
export const SHAPES = {
  square: {
    slant: new DOMMatrixReadOnly(),
    corners: () => [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]],
    step: () => [0, 0],
  },
  hexagon: {
    slant: new DOMMatrixReadOnly([2 / ROOT_3, 0, -1 / ROOT_3, 1, 0, 0]),
    corners: () => HEXAGON,
    step({ x, y }) {
      const distance = (/** @type {number[]} */ [dx, dy]) =>
        (x - dx) ** 2 + (y - dy) ** 2 - (x - dx) * (y - dy);
      return [[0, 0], [1, 0], [-1, 0], [0, 1], [0, -1]].reduce((a, b) => (distance(b) < distance(a) ? b : a));
    },
  },
  triangle: {
    slant: new DOMMatrixReadOnly([1, 0, 0, ROOT_3, 0, 0]),
    corners: (isOdd) => (isOdd ? [[-1, 0.5], [1, 0.5], [0, -0.5]] : [[-1, -0.5], [1, -0.5], [0, 0.5]]),
    step: ({ x, y }, isOdd) => [Math.abs(x) > 0.5 + (isOdd ? y : -y) ? Math.sign(x) : 0, 0],
  },
};

/** @param {import("./camera.js").Cell} cell */
export const isOddCell = ({ x, y }) => ((x + y) & 1n) === 1n;

/**
 * Adds a cell's outline to a path.
 * @param {CanvasPath} path
 * @param {number[][]} corners
 * @param {Point} corner The top-left one of the cell's square.
 * @param {number} size
 */
export function traceCell(path, corners, { x, y }, size) {
  const [last] = corners.slice(-1);
  path.moveTo(x + (last[0] + 0.5) * size, y + (last[1] + 0.5) * size);
  for (const [dx, dy] of corners) path.lineTo(x + (dx + 0.5) * size, y + (dy + 0.5) * size);
}
