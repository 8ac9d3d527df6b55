// What the tests do to the page, and what they wait for.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import {
  DOWNLOADS,
  IS_FIREFOX,
  PATIENCE,
  SINGLE_FILE,
  startBrowser,
  startEither,
} from "./harness.js";

/** @typedef {import("playwright-core").Page} Page */

export const GLIDER = "x = 3, y = 3\nbo$2bo$3o!";

/** @type {ReturnType<typeof startBrowser> | undefined} Not started for a file without tests. */
let browser;
let loads = 0;
after(async () => (await browser)?.close());

/**
 * A test on a fresh viewer, which also fails if the page throws or reaches for another host.
 * @param {string} name
 * @param {string[]} options
 * @param {(page: Page, viewer: Awaited<ReturnType<typeof startEither>>) => Promise<void>} body
 * @param {import("playwright-core").BrowserContextOptions} [device]
 */
export function viewerTest(name, options, body, device = {}) {
  test(name, async (context) => {
    const viewer = await startEither(options);
    context.after(() => viewer.stop());
    browser ??= startBrowser();
    const page = await (
      await browser
    ).newPage({
      permissions: IS_FIREFOX ? [] : ["clipboard-read", "clipboard-write"],
      ...device,
    });
    context.after(() => page.close());
    page.setDefaultTimeout(PATIENCE);
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      if (!/^(file:|blob:|data:|http:\/\/127\.0\.0\.1:)/.test(request.url()))
        faults.push(request.url());
    });
    await page.goto(viewer.address);
    if (SINGLE_FILE) await shows(page, "name", options[0] ?? "gosper-gun");
    await shows(page, "generation", "0");
    await body(page, viewer);
    assert.deepEqual(faults, []);
  });
}

/** @type {typeof viewerTest} For what only `swarlife view` does. */
export const serverTest = (...parts) => void (SINGLE_FILE || viewerTest(...parts));

/** @type {typeof viewerTest} For what only the page in one file does. */
export const singleFileTest = (...parts) => void (SINGLE_FILE && viewerTest(...parts));

/** @type {typeof viewerTest} For touch and other input that only Chromium can be given. */
export const chromiumTest = (...parts) => void (IS_FIREFOX || viewerTest(...parts));

/**
 * Saves the board under a name, and returns the file.
 * @param {Page} page
 * @param {string} name
 */
export async function save(page, name) {
  await page.click("#save");
  await page.fill("#save-name", name);
  // Firefox does not report the download of a blob. Its file is empty until it is whole.
  const reported = IS_FIREFOX ? undefined : page.waitForEvent("download");
  await press(page, "Enter");
  const download = await reported;
  if (download) assert.equal(download.suggestedFilename(), name);
  const file = download ? await download.path() : path.join(DOWNLOADS, name);
  await until(async () => (await readFile(file).catch(() => "")).length);
  return readFile(file);
}

/**
 * Gets a route as the page would.
 * @param {Page} page
 * @param {string} route
 */
export const query = (page, route) =>
  page.evaluate(async (address) => (await fetch(address)).text(), `api/${route}`);

/**
 * Changes the page's requests for one route.
 * @param {Page} page
 * @param {string} route
 * @param {{delay?: number, body?: string}} change
 */
export function tamper(page, route, change) {
  return page.evaluate(
    ({ prefix, delay, body }) => {
      const send = window.fetch;
      window.fetch = async (address, options) => {
        if (!`${address}`.startsWith(prefix)) return send(address, options);
        await new Promise((resolve) => window.setTimeout(resolve, delay));
        const blob = new Blob([body ?? ""], { type: "application/octet-stream" });
        return send(address, body ? { ...options, body: blob } : options);
      };
    },
    { prefix: `api/${route}?`, ...change },
  );
}

/**
 * Waits until an element is in view with this text.
 * @param {Page} page
 * @param {string} id
 * @param {string | RegExp} text
 */
export function shows(page, id, text) {
  const hasText = typeof text === "string" ? new RegExp(`^${text}$`) : text;
  return page.locator(`#${id}`, { hasText }).waitFor();
}

/**
 * @param {Page} page
 * @param {string} text
 */
export async function paste(page, text) {
  await page.evaluate((content) => navigator.clipboard.writeText(content), text);
  await page.keyboard.press("Control+V");
}

/**
 * Opens the text as a file, and waits until the page shows it.
 * @param {Page} page
 * @param {string} text
 */
export async function load(page, text) {
  const name = `${++loads}`;
  await page.setInputFiles("#file", { name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await shows(page, "name", name);
}

/**
 * The first answer that is not empty or false.
 * @template T
 * @param {() => Promise<T>} ask
 */
export async function until(ask) {
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await setTimeout(20)) {
    const answer = await ask();
    if (answer) return answer;
  }
  return assert.fail("waited in vain");
}

/**
 * @param {Page} page
 * @param {"go" | "rule"} id
 * @param {string} text
 */
export async function enter(page, id, text) {
  await page.fill(`#${id}`, text);
  await page.keyboard.press("Enter");
}

/**
 * Waits until the board has a colour in its middle, or this far from there.
 * @param {Page} page
 * @param {string} name Of a colour of the theme, or one such as `#ff0000`.
 */
export function paints(page, name, dx = 0, dy = 0) {
  return page.waitForFunction(
    (want) => {
      const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("board"));
      const [x, y] = [canvas.width / 2 + want.dx, canvas.height / 2 + want.dy];
      const pixel = canvas.getContext("2d")?.getImageData(x, y, 1, 1).data.slice(0, 3) ?? [];
      const hex = [...pixel].map((channel) => channel.toString(16).padStart(2, "0")).join("");
      return (
        (getComputedStyle(canvas).getPropertyValue(`--${want.name}`) || want.name) === `#${hex}`
      );
    },
    { name, dx, dy },
  );
}

/**
 * The place in the window of a point that counts from the middle of the board.
 * @param {Page} page
 * @param {[number, number]} point
 */
export async function onBoard(page, [dx, dy]) {
  const box = await page.locator("#board").boundingBox();
  assert.ok(box);
  return { x: box.x + box.width / 2 + dx, y: box.y + box.height / 2 + dy };
}

/**
 * Drags between two points, which count from the middle of the board.
 * @param {Page} page
 * @param {[number, number]} from
 * @param {[number, number]} to
 * @param {"left" | "middle"} button
 */
export async function drag(page, from, to, button = "left") {
  const [start, end] = [await onBoard(page, from), await onBoard(page, to)];
  await page.mouse.move(start.x, start.y);
  await page.mouse.down({ button });
  await page.mouse.move(end.x, end.y);
  await page.mouse.up({ button });
}

/**
 * @param {Page} page
 * @param {string[]} keys
 */
export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/**
 * @param {Page} page
 * @param {string} id
 */
export const hides = (page, id) => page.locator(`#${id}`).waitFor({ state: "hidden" });

/**
 * Waits until the board's cells are these.
 * @param {Page} page
 * @param {string} place Of the top-left corner, as `x,y`.
 * @param {string} cells As RLE without its header.
 */
export async function holds(page, place, cells) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    const text = await query(page, "export?format=rle");
    const found = [/Pos=(\S+)/.exec(text)?.[1] ?? "0,0", text.trim().split("\n").at(-1)];
    if (found.join() === [place, cells].join() || Date.now() > deadline) {
      return assert.deepEqual(found, [place, cells]);
    }
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
}
