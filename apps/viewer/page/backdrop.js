// What the board shows besides cells.

import { colour } from "./dom.js";
import { isDark, sharp } from "./frame.js";
import { SHAPES, isOddCell, traceCell } from "./shapes.js";

/** @typedef {import("./camera.js").Camera} Camera */

/** @param {string | undefined} ground A rule's own colour for empty space, or else the theme's. */
export function setGround(ground) {
  const ink = ground && (isDark(ground) ? "#ffffff" : "#000000");
  const colours = { board: ground, line: ink && `${ink}1c`, outside: ink && "#808080" };
  for (const [name, value] of Object.entries(colours)) {
    document.documentElement.style.setProperty(`--${name}`, value ?? null);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 */
function paintShapeLines(context, camera) {
  const size = 2 ** camera.zoom;
  if (size < 12) return;
  const cell = camera.cellAt({ x: -size, y: -size });
  const first = camera.pointOf(cell);
  const corners = [isOddCell(cell), !isOddCell(cell)].map(camera.shape.corners);
  Object.assign(context, { strokeStyle: colour("line"), lineWidth: 0.75 / devicePixelRatio });
  for (let row = 0, { y } = first; y < camera.height + size; row++, y += size) {
    context.beginPath();
    for (let column = 0, { x } = first; x < camera.width + size; column++, x += size) {
      traceCell(context, corners[(row + column) % 2], { x, y }, size);
    }
    context.stroke();
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 */
export function paintLines(context, camera) {
  const { width, height } = camera;
  const size = 2 ** camera.zoom;
  if (camera.shape !== SHAPES.square) return paintShapeLines(context, camera);
  if (size <= 4) return;
  const first = camera.pointOf(camera.cellAt({ x: 0, y: 0 }));
  const thickness = 1 / devicePixelRatio;

  context.fillStyle = colour("line");
  context.globalAlpha = Math.min((size - 4) / 6, 1);
  for (let x = first.x; x < width; x += size) context.fillRect(sharp(x), 0, thickness, height);
  for (let y = first.y; y < height; y += size) context.fillRect(0, sharp(y), width, thickness);
  context.globalAlpha = 1;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Camera} camera
 * @param {import("./server.js").State["grid"]} grid
 */
export function paintOutside(context, camera, grid) {
  const { width, height } = camera;
  const [x, y, across, down] = [grid.x, grid.y, grid.width, grid.height].map(String);
  const { left, right, top, bottom } = camera.rectangleOf({ x, y, width: across, height: down });
  context.fillStyle = colour("outside");
  if (grid.width > 0) {
    context.fillRect(0, 0, left, height);
    context.fillRect(right, 0, width - right, height);
  }
  if (grid.height > 0) {
    context.fillRect(0, 0, width, top);
    context.fillRect(0, bottom, width, height - bottom);
  }
}

/**
 * A line around a rectangle, however small that is.
 * @param {CanvasRenderingContext2D} context
 * @param {DOMRect} rectangle
 * @param {{tint?: number, dashed?: boolean, gap?: number}} style
 */
export function paintOutline(context, { x, y, width, height }, { tint = 0, dashed, gap = 1 }) {
  context.save();
  context.strokeStyle = context.fillStyle = colour("accent");
  context.lineWidth = 2;
  context.setLineDash(dashed ? [6, 4] : []);
  context.strokeRect(sharp(x - gap), sharp(y - gap), width + 2 * gap, height + 2 * gap);
  context.globalAlpha = tint;
  if (tint > 0) context.fillRect(x, y, width, height);
  context.restore();
}
