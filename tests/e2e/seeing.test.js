// Keys do as they say, and what matters can be seen.

import assert from "node:assert/strict";
import {
  chromiumTest,
  enter,
  hides,
  load,
  paints,
  onBoard,
  holds,
  press,
  shows,
  tamper,
  viewerTest,
} from "./driver.js";

/** @typedef {import("./driver.js").Page} Page */

/**
 * Waits until nothing covers or cuts off the corners of each element.
 * @param {Page} page
 * @param {string} selector
 */
function isInSight(page, selector) {
  return page.waitForFunction((wanted) => {
    const all = [...document.querySelectorAll(wanted)];
    const isWhole = (/** @type {Element} */ part) => {
      const { left, top, right, bottom } = part.getBoundingClientRect();
      const corners = [
        [left + 4, top + 4],
        [right - 4, bottom - 4],
      ];
      return corners.every(([x, y]) => part.contains(document.elementFromPoint(x, y)));
    };
    return all.length > 0 && all.every(isWhole);
  }, selector);
}

viewerTest("Space plays after a dialog was opened with the mouse", ["glider"], async (page) => {
  for (const id of ["save", "paste", "place", "help", "generation-button"]) {
    await page.click(`#${id}`);
    await press(page, "Escape", "Enter", "Space");
    await page.locator("#play[aria-label=Pause]").waitFor();
    assert.equal(await page.locator("dialog[open]").count(), 0);
    await press(page, "Space");
    await page.locator("#play[aria-label=Play]").waitFor();
  }
});

viewerTest(
  "a key in the same frame as a dialog's end is for the board",
  ["glider"],
  async (page) => {
    await page.click("#generation-button");
    await page.evaluate(() => {
      const focused = document.querySelector("dialog[open] button");
      document.querySelector("dialog[open]")?.removeAttribute("open");
      focused?.dispatchEvent(new KeyboardEvent("keydown", { key: " ", bubbles: true }));
    });
    await page.locator("#play[aria-label=Pause]").waitFor();
  },
);

const endless = ["--soup", "1024", "--rule", "B2/S:T1024,1024"];
viewerTest("Escape stops Identify, and a step back ends a jump", endless, async (page) => {
  await press(page, "i");
  await shows(page, "identify", /Looking/);
  await page.waitForTimeout(300); // So that it has reported its progress a few times.
  await press(page, "Escape");
  await shows(page, "identify", "Identify");
  await enter(page, "go", "1e15");
  await shows(page, "busy", /At generation [1-9].* on the way to 1×10¹⁵/);
  await press(page, ",");
  await page.locator("#play[aria-label=Play]").waitFor();
  await hides(page, "busy");
});

viewerTest(
  "objects stay listed, and a stopped jump goes to none",
  ["r-pentomino"],
  async (page) => {
    await press(page, "i");
    const boat = page.locator("button.object", { hasText: "xs5_253" });
    await boat.waitFor();
    await press(page, ".");
    await shows(page, "generation", "1");
    // This jump is too quick to stop by hand, so it is made to end early.
    await tamper(page, "go", { body: "500" });
    await boat.click();
    await shows(page, "generation", "500");
    await press(page, "r");
    await shows(page, "generation", "0");
    await paints(page, "cell");
    assert.match(await boat.innerText(), /× 1/);
  },
);

viewerTest("follow moves with its frames, however late they are", ["glider"], async (page) => {
  await tamper(page, "frame", { delay: 30 });
  await press(page, "l", ...Array(6).fill("]"), "Space");
  await shows(page, "generation", /\d{3}/);
  const emptyPaints = await page.locator("#board").evaluate(async (board) => {
    const canvas = /** @type {HTMLCanvasElement} */ (board);
    let empty = 0;
    for (let frame = 0; frame < 40; frame++) {
      await new Promise(requestAnimationFrame);
      const { data = [] } =
        canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height) ?? {};
      empty += Number(!data.some((channel) => channel < 100));
    }
    return empty;
  });
  assert.equal(emptyPaints, 0);
});

viewerTest("a jump is plotted, and a new torus is shown whole", ["acorn"], async (page) => {
  await enter(page, "go", "50000");
  await page.locator('#plot[aria-label$="highest counted 1,057"]').waitFor();
  await press(page, "r");
  await enter(page, "rule", "B3/S23:T256,256");
  await shows(page, "scale", "2:1");
  await paints(page, "outside", 270, 0);
});

const phone = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };
chromiumTest(
  "a phone shows answers, words and long numbers",
  ["pulsar"],
  async (page) => {
    await page.tap("#panel");
    await shows(page, "tip", "Side panel");
    await page.tap("#identify");
    await shows(page, "identity", /mod.*turns and flips.*heat.*Cells that change.*every turn/);
    await isInSight(page, "#identity .headline");
    await page.tap("#help");
    await page.locator("#shortcuts dt", { hasText: "Follow the pattern" }).locator("svg").waitFor();
    await press(page, "Escape");

    await enter(page, "go", "2^200");
    await shows(page, "generation-tail", "…301,376");
    await page.tap("#step");
    await shows(page, "generation-tail", "…301,377");
    await page.tap("#generation-button");
    await shows(page, "whole-generation", (2n ** 200n + 1n).toLocaleString("en"));
    await press(page, "Escape", "i");
    await shows(page, "identity", /As of generation 1.606/);
    await press(page, "r");
    await page.locator("#identity-return").waitFor();
    assert.equal(
      await page.locator("#side").evaluate((side) => side.scrollWidth - side.clientWidth),
      0,
    );

    await page.setViewportSize({ width: 800, height: 390 });
    await isInSight(page, ".tools button, .view button, .transport button:not(#play)");
  },
  phone,
);

viewerTest("hexagons and triangles are drawn and clicked in their shapes", [], async (page) => {
  // The next row lies half a hexagon to the left, and a hexagon is 18.5 pixels wide.
  await load(page, "x = 1, y = 1, rule = B2/S34H\no!");
  await paints(page, "cell", 0, -9);
  await paints(page, "board", 7, -10);
  await press(page, "d");
  const below = await onBoard(page, [9, 16]);
  await page.mouse.click(below.x, below.y);
  await holds(page, "0,0", "o$bo!");

  // This triangle points down. It is 32 pixels wide and 28 high.
  await load(page, "x = 1, y = 1, rule = B4/S345L\no!");
  await paints(page, "cell", 12, -12);
  await paints(page, "board", 6, 8);
  const beside = await onBoard(page, [6, 8]);
  await page.mouse.click(beside.x, beside.y);
  await holds(page, "0,0", "2o!");
  await press(page, "Control+A", "Shift+ArrowRight");
  await holds(page, "2,0", "2o!");
});

viewerTest("notes are joined into paragraphs", [], async (page) => {
  const lines = ["Ann", "A gun that was found by a search of many soups,", "In 1971.", "", "- one"];
  await load(page, `${lines.map((line) => `#C ${line}\n`).join("")}x = 1, y = 1\no!`);
  await shows(page, "comments", /one/);
  assert.equal(await page.textContent("#comments"), `Ann\n${lines[1]} In 1971.\n\n- one`);
});
