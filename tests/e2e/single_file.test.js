// What the viewer in one file does for itself.

import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import {
  GLIDER,
  drag,
  enter,
  hides,
  holds,
  paints,
  press,
  shows,
  singleFileTest,
  until,
} from "./driver.js";
import { SINGLE_FILE } from "./harness.js";

/** @param {import("./driver.js").Page} page */
const storedDrafts = (page) =>
  page.evaluate(async () => {
    /** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
    const resultOf = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await resultOf(indexedDB.open("swarlife"));
    return resultOf(database.transaction("drafts").objectStore("drafts").count());
  });

singleFileTest("unsaved work outlasts a reload", ["block"], async (page) => {
  await press(page, "d");
  await drag(page, [-88, 8], [-56, 8]);
  await until(() => storedDrafts(page));
  await page.reload();
  await shows(page, "population", "4");
  await page.click("#drafts .primary");
  await holds(page, "-5,0", "5b2o$3o2b2o!");
  await hides(page, "drafts");
});

singleFileTest("a link carries a pattern and its generation, as text", [], async (page) => {
  const markup = "<img src=x onerror=alert(1)>";
  const pattern = encodeURIComponent(`#C ${markup}\n${GLIDER}`);
  await page.goto(`${SINGLE_FILE}#name=${markup}&pattern=${pattern}&generation=2^2+4`);
  await shows(page, "generation", "8");
  assert.equal(await page.textContent("#comments"), markup);
  assert.equal(await page.locator("img").count(), 1);
  await page.click("#link");
  await shows(page, "toast", /Copied a link/);
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.goto(link);
  await page.reload();
  await shows(page, "generation", "8");
  await holds(page, "2,2", "bo$2bo$3o!");

  await page.goto(new URL("embedding.html", import.meta.url).href);
  await page.locator("iframe").evaluate((frame, src) => Object.assign(frame, { src }).id, link);
  await page.frameLocator("iframe").locator("#generation", { hasText: "8" }).waitFor();
});

singleFileTest("a link shows its cells however far they have gone", [], async (page) => {
  await page.goto(`${SINGLE_FILE}#pattern=glider&generation=2^100`);
  await shows(page, "generation", "1.267×10³⁰");
  await paints(page, "cell", 16, 0);

  await page.goto(`${SINGLE_FILE}#pattern=r-pentomino&generation=2^80`);
  await shows(page, "generation", "1.208×10²⁴");
  await page.click("#link");
  await shows(page, "toast", /Copied a link/);
  await page.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await page.reload();
  await shows(page, "population", "116");
});

singleFileTest("gzip is opened, and too much of it is refused", [], async (page) => {
  const open = (/** @type {Buffer} */ buffer) =>
    page.setInputFiles("#file", { name: "a.rle.gz", mimeType: "application/gzip", buffer });
  await open(gzipSync(GLIDER).subarray(0, 20));
  await shows(page, "toast", /gzip data is truncated/);
  await open(gzipSync(gzipSync(Buffer.alloc(2 ** 27, "\n"), { level: 1 })));
  await shows(page, "toast", /past the limit/);
  await open(gzipSync(GLIDER));
  await shows(page, "population", "5");
});

singleFileTest("the deepest tree fits the browser's stack", ["gosper-gun"], async (page) => {
  await enter(page, "go", "2^1019");
  await shows(page, "generation", "5.617×10³⁰⁶");
  await press(page, "f", "Control+A", ">", "Shift+ArrowRight", "Control+C");
  await shows(page, "toast", /Copied as macrocell/);
  await press(page, "Control+V");
  await page.locator("#put-down").waitFor();
  await press(page, "Escape");
  await enter(page, "go", "2^1100");
  await shows(page, "toast", /end at 2\^1021/);
});

singleFileTest("running out of memory keeps the last generation", [], async (page) => {
  await page.goto(
    `${SINGLE_FILE}#memory=16&pattern=x=2,y=2,rule=R20,C2,M0,S1..1680,B1..1680,NM%0A2o$o!`,
  );
  await page.reload();
  await shows(page, "population", "3");
  await enter(page, "go", "1e9");
  await shows(page, "toast", /memory/);
  await shows(page, "generation", /^[1-9]/);
  await press(page, "r");
  await shows(page, "population", "3");
});
