// node bench/viewer_fps.js PATTERN
//
// Drags the viewer's board to and fro in a 1920x1080 canvas, at zooms from the whole pattern down
// to single cells. At each it also turns the wheel a little and plays, which both need whole frames.
// It counts the frames that came fresh from the server and were painted.

import { startBrowser, startViewer } from "../tests/e2e/harness.js";

/**
 * Runs in the page. Turns the wheel over a live pixel, so that the cells stay in view.
 * @param {number} doublings
 */
async function zoomIn(doublings) {
  const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("board"));
  const { width, height } = canvas;
  const pause = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms));
  for (let i = 0; i < doublings; i++) {
    const copy = new OffscreenCanvas(width, height).getContext("2d");
    copy?.drawImage(canvas, 0, 0);
    const pixels = copy?.getImageData(0, 0, width, height).data ?? [];
    let nearest = { x: 0, y: 0, distance: Infinity };
    for (let at = 0; at < width * height; at++) {
      if (pixels[4 * at] > 200) continue;
      const [x, y] = [at % width, Math.floor(at / width)];
      const distance = Math.hypot(x - width / 2, y - height / 2);
      if (distance < nearest.distance) nearest = { x, y, distance };
    }
    const { left, top } = canvas.getBoundingClientRect();
    const at = { clientX: left + nearest.x, clientY: top + nearest.y };
    canvas.dispatchEvent(
      new WheelEvent("wheel", { deltaY: -240 * Math.min(doublings - i, 1), ...at }),
    );
    await pause(600);
  }
}

/**
 * Runs in the page. To pan, the mouse button must be down.
 * @param {"pan" | "zoom" | "play"} motion
 */
async function moveAndCount(motion) {
  const seconds = 1;
  const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("board"));
  const { prototype } = CanvasRenderingContext2D;
  const { putImageData, drawImage } = prototype;
  let [isFresh, painted] = [false, 0];
  prototype.putImageData = function (/** @type {unknown[]} */ ...values) {
    isFresh = true;
    Reflect.apply(putImageData, this, values);
  };
  prototype.drawImage = function (/** @type {unknown[]} */ ...values) {
    painted += Number(isFresh);
    isFresh = false;
    Reflect.apply(drawImage, this, values);
  };
  const start = performance.now();
  for (let share = 0, turns = 0; share < 1 || turns % 16 !== 0;) {
    await new Promise(requestAnimationFrame);
    share = Math.min((performance.now() - start) / 1000 / seconds, 1);
    const [clientX, clientY] = [300, 200].map(
      (reach) => 600 + reach * Math.sin(2 * Math.PI * share),
    );
    const event = { pointerId: 1, clientX, clientY };
    if (motion === "pan") canvas.dispatchEvent(new PointerEvent("pointermove", event));
    if (motion !== "zoom") continue;
    const deltaY = turns++ % 16 < 8 ? -2 : 2;
    canvas.dispatchEvent(new WheelEvent("wheel", { deltaY, clientX: 960, clientY: 600 }));
  }
  Object.assign(prototype, { putImageData, drawImage });
  return Math.round((1000 * painted) / (performance.now() - start));
}

/** @param {string} scale Near 1:1, where frames cost most, no zoom is left out. */
function doublingsFrom(scale) {
  if (["1:2", "1:1.4"].includes(scale)) return 0.5;
  return /^1:(\d{3}|2\D)/.test(scale) ? 3 : 1;
}

if (process.argv.length < 3) {
  console.error("usage: node bench/viewer_fps.js PATTERN");
  process.exit(2);
}
const viewer = await startViewer(process.argv.slice(2));
const browser = await startBrowser();
try {
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
  await page.goto(viewer.address);
  await page.locator("#population", { hasText: /\d/ }).waitFor();
  const board = await page.locator("#board").boundingBox();
  await page.setViewportSize({
    width: 3840 - (board?.width ?? 0),
    height: 2160 - Math.round(board?.height ?? 0),
  });
  await page.waitForTimeout(500);
  await page.keyboard.press("f");
  await page.waitForTimeout(500);
  console.log("| Pixels to cells | Panning | Zooming | Playing |\n|---|---|---|---|");
  for (let row = 0, scale = ""; row < 14 && !/^([4-9]|\d\d)[.:]/.test(scale); row++) {
    if (row > 0) await page.evaluate(zoomIn, doublingsFrom(scale));
    await page.mouse.move(600, 600);
    await page.mouse.down();
    const rates = [await page.evaluate(moveAndCount, /** @type {const} */ ("pan"))];
    await page.mouse.up();
    scale = await page.innerText("#scale");
    rates.push(await page.evaluate(moveAndCount, /** @type {const} */ ("zoom")));
    await page.keyboard.press("Space");
    rates.push(await page.evaluate(moveAndCount, /** @type {const} */ ("play")));
    await page.keyboard.press("r");
    console.log(`| ${scale} | ${rates.join(" | ")} |`);
  }
} finally {
  await browser.close();
  viewer.stop();
}
