// The page says nothing that is not so, and loses no work by surprise.

import assert from "node:assert/strict";
import {
  GLIDER,
  chromiumTest,
  drag,
  enter,
  hides,
  holds,
  paints,
  press,
  shows,
  viewerTest,
} from "./driver.js";
import { SINGLE_FILE } from "./harness.js";

/** @typedef {import("./driver.js").Page} Page */

/**
 * @param {Page} page
 * @param {string} title
 */
const plots = (page, title) => page.locator(`#plot[aria-label$=": ${title}"]`).waitFor();

/**
 * @param {Page} page
 * @param {string} id
 */
async function boxOf(page, id) {
  const box = await page.locator(`#${id}`).boundingBox();
  assert.ok(box);
  return box;
}

viewerTest("the rule box and the messages keep up", ["gosper-gun"], async (page) => {
  await enter(page, "rule", "B9/S");
  await shows(page, "toast", /B9/);
  assert.equal(await page.inputValue("#rule"), "B3/S23");
  await enter(page, "rule", "B36/S23");
  await hides(page, "toast");

  await enter(page, "rule", "B3/S23:T40,40");
  await shows(page, "toast", "The pattern was moved to the middle of the grid.");
  await shows(page, "population", "36");
  await press(page, "d");
  await drag(page, [400, 0], [400, 0]);
  await shows(page, "toast", /outside the grid were dropped: 1$/);
  await enter(page, "rule", "B3/S23:T20,20");
  await shows(page, "toast", /dropped: \d\d?$/);
  await shows(page, "population", /^[12]?\d$/);
  await press(page, "z");
  await shows(page, "population", "36");
  await hides(page, "toast");
});

viewerTest("identify speaks only of the cells that are shown", ["diehard"], async (page) => {
  await enter(page, "go", "200");
  await shows(page, "population", "0");
  await press(page, "i");
  await shows(page, "identity", /Empty/);
  await press(page, "r");
  await hides(page, "identity");
  await page.click("#identity-return");
  await shows(page, "identity", /Empty/);
  await page.selectOption("#examples", "r-pentomino");
  await shows(page, "name", "r-pentomino");
  await enter(page, "go", "5000");
  await shows(page, "generation", "5,000");
  await press(page, "i");
  await shows(page, "identity", /already settled, with 116 cells/);
});

viewerTest("the plot has true figures or a gap, also after a reload", ["acorn"], async (page) => {
  await enter(page, "go", "5206");
  await plots(page, "peak 1,057");
  await press(page, "t", "l");
  await page.reload();
  // Without a server, a reload starts again from the link.
  await plots(page, SINGLE_FILE ? "peak 7" : "peak 1,057");
  assert.equal(await page.getAttribute("html", "data-theme"), "dark");
  assert.equal(await page.getAttribute("#follow", "aria-pressed"), "true");
  await press(page, "r");
  await plots(page, "peak 7");
  await enter(page, "go", "1e6");
  await plots(page, "highest counted 1,057");
  await shows(page, "plot-note", /jumped over/);
});

viewerTest("the overlay paints ash stable, and explains itself", ["block"], async (page) => {
  await press(page, "a");
  await enter(page, "go", "100");
  await shows(page, "generation", "100");
  await press(page, "r");
  await shows(page, "generation", "0");
  await paints(page, "stable", 24, 24);
  await shows(page, "legend", /Stable still or blinking/);
  await page.selectOption("#examples", "gosper-gun");
  await shows(page, "name", "gosper-gun");
  await enter(page, "go", "1e12");
  await shows(page, "busy-hint", /quick engine/);
  await press(page, "a");
  await shows(page, "generation", "1×10¹²");
});

viewerTest("steps, jumps and the rate do as they say", ["glider"], async (page) => {
  for (const generation of ["206", "30"]) {
    await press(page, "g");
    await page.keyboard.type(`${generation}\n`);
    await shows(page, "generation", generation);
  }
  await press(page, "]", "]", ".");
  await shows(page, "generation", "31");
  await press(page, "n");
  await shows(page, "generation", "35");
  await press(page, "d");
  await drag(page, [-160, 0], [-160, 0]);
  await shows(page, "population", "6");
  await press(page, ",");
  await shows(page, "toast", /past your change in generation 35/);
  await shows(page, "generation", "34");
  await press(page, "z");
  await shows(page, "population", "6");
  await press(page, "Space");
  await shows(page, "rate", /gen\/s/);
  await press(page, "Space");
  await shows(page, "rate", "–");
});

viewerTest("nothing is loaded by accident, and errors name the file", ["block"], async (page) => {
  // A browser without a desktop has no selection to paste, so this stands in for Linux.
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    addEventListener("auxclick", () =>
      document.dispatchEvent(new ClipboardEvent("paste", { clipboardData })),
    );
  }, GLIDER);
  const loads = await page.evaluateHandle(() => {
    /** @type {string[]} */
    const seen = [];
    const send = window.fetch;
    window.fetch = (address, options) => {
      seen.push(...(`${address}`.match(/api\/(load|paste)/g) ?? []));
      return send(address, options);
    };
    return seen;
  });
  await drag(page, [0, 0], [50, 50], "middle");
  await page.focus("#examples");
  await press(page, "End", "h", "ArrowDown", "Escape");
  await page.click("#paste");
  await page.fill("#paste-text", GLIDER);
  await page.dblclick("#paste-load");
  await holds(page, "0,0", "bo$2bo$3o!");
  assert.deepEqual(await loads.jsonValue(), ["api/load"]);

  const buffer = Buffer.from("Dear all,");
  await page.setInputFiles("#file", { name: "post.txt", mimeType: "text/plain", buffer });
  await shows(page, "toast", /^Cannot open post.txt/);
});

chromiumTest("a dropped folder is refused", [], async (page) => {
  const input = await page.context().newCDPSession(page);
  const data = { items: [], files: [import.meta.dirname], dragOperationsMask: 1 };
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    await input.send("Input.dispatchDragEvent", { type, x: 400, y: 300, data });
  }
  await shows(page, "toast", /is a folder/);
});

viewerTest("the keyboard stays with the board, and its focus shows", ["glider"], async (page) => {
  await page.click("#speed");
  await press(page, "ArrowLeft");
  await paints(page, "cell", 96, 0);
  await page.focus("#step");
  await press(page, "Shift+Tab");
  const ring = await page
    .locator("#play:focus-visible")
    .evaluate((play) => getComputedStyle(play).outlineOffset);
  assert.equal(ring, "2px");
});

const narrow = { viewport: { width: 390, height: 700 } };
viewerTest(
  "a narrow window hides nothing",
  ["glider"],
  async (page) => {
    await press(page, "b");
    await enter(page, "go", "999999999999");
    await shows(page, "generation", "999,999,999,999");
    const overflow = await page
      .locator("dd:has(#generation)")
      .evaluate((text) => text.scrollWidth - text.clientWidth);
    assert.equal(overflow, 0);
    await press(page, "a");
    await shows(page, "legend", /Active/);
    await enter(page, "go", "soon");
    await shows(page, "toast", /soon/);
    const panel = await boxOf(page, "side");
    for (const id of ["toast", "zoom-in", "legend"]) {
      const { x, y, width, height } = await boxOf(page, id);
      assert.ok(y + height <= panel.y && x + width <= 390, id);
    }
    await press(page, "?");
    assert.ok((await boxOf(page, "help-title")).y > 0);
  },
  narrow,
);
