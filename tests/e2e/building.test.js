// The tools. A cell takes 16 pixels, and the middle of the pattern is that of the board.

import assert from "node:assert/strict";
import {
  GLIDER,
  chromiumTest,
  drag,
  enter,
  hides,
  holds,
  onBoard,
  paints,
  paste,
  press,
  query,
  shows,
  viewerTest,
} from "./driver.js";

viewerTest(
  "a selection is turned, moved, filled, cropped and deleted",
  ["glider"],
  async (page) => {
    await press(page, "s");
    await drag(page, [-16, -16], [32, 16]);
    await shows(page, "edit-size", "4 × 3");
    await press(page, ">");
    await shows(page, "edit-size", "3 × 4");
    await holds(page, "0,0", "o$obo$2o!");
    await press(page, "Control+Z");
    await shows(page, "edit-size", "4 × 3");
    await press(page, "x");
    await holds(page, "1,0", "bo$o$3o!");
    await page.click("#flip-y");
    await holds(page, "1,0", "3o$o$bo!");
    await drag(page, [0, 0], [160, 80]);
    await holds(page, "11,5", "3o$o$bo!");
    await press(page, "Shift+ArrowLeft");
    await holds(page, "10,5", "3o$o$bo!");

    await drag(page, [-200, 64], [200, 64]);
    await page.click("#crop");
    await holds(page, "10,5", "3o!");
    await page.click("#fill");
    await shows(page, "population", /^([4-9]|\d\d)$/);
    await press(page, "Delete");
    await shows(page, "population", "0");
    await press(page, "z", "z", "z", "Escape");
    await holds(page, "10,5", "3o$o$bo!");
    await hides(page, "edit-bar");
  },
);

viewerTest("a paste floats, turns and advances until it is put down", ["block"], async (page) => {
  const { x, y } = await onBoard(page, [168, 8]);
  await page.mouse.move(x, y);
  await paste(page, GLIDER);
  await paints(page, "accent", 184, 8);
  await press(page, "x", ".");
  await paints(page, "accent", 168, 40);
  await shows(page, "generation", "0");
  await shows(page, "population", "4");
  await page.mouse.click(x, y + 32);
  await holds(page, "0,0", "2o$2o2$10bobo$10b2o$11bo!");

  await press(page, "Control+A", "Control+X");
  await shows(page, "population", "0");
  await press(page, "Control+V");
  await page.locator("#put-down").waitFor();
  await press(page, "Enter");
  await shows(page, "population", "9");
  await press(page, "v");
  await page.locator("#put-down").waitFor();
  await press(page, "Escape");
  await hides(page, "put-down");
  await shows(page, "population", "9");
});

viewerTest("a gun is edited and copied at generation 2^100", ["gosper-gun"], async (page) => {
  await enter(page, "go", "2^100");
  await shows(page, "generation", "1.267×10³⁰");
  const population = BigInt((await page.getAttribute("#population", "title")) ?? "");
  const reaches = (/** @type {bigint} */ count) =>
    page.locator(`#population[title="${count}"]`).waitFor();
  await press(page, "f", "Control+A", "y", "Control+C");
  await shows(page, "toast", /Copied as macrocell/);
  await press(page, "Control+V");
  await page.locator("#put-down").waitFor();
  await page.click("#turn-right");
  const { x, y } = await onBoard(page, [400, 0]);
  await page.mouse.click(x, y);
  await reaches(2n * population);
  await press(page, "z");
  await reaches(population);
  await press(page, "c");
  await shows(page, "scale", "8:1");
  await shows(page, "position", /^x [\d,]{30,}\s+y [\d,]{30,}$/);
});

const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
chromiumTest(
  "a finger selects, copies and places",
  ["glider"],
  async (page) => {
    const input = await page.context().newCDPSession(page);
    /** @param {[number, number][]} path */
    async function swipe(...path) {
      for (const [index, point] of path.entries()) {
        const type = index === 0 ? "touchStart" : "touchMove";
        await input.send("Input.dispatchTouchEvent", {
          type,
          touchPoints: [await onBoard(page, point)],
        });
      }
      // A finger that lifts while it moves starts a fling, and Chromium spends the next tap on
      // stopping that.
      await page.waitForTimeout(150);
      await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    }
    await page.tap("#select");
    await swipe([-16, -16], [16, 16]);
    await page.tap("#copy-selection");
    await shows(page, "toast", /Copied/);
    await page.tap("#paste-again");
    await page.locator("#put-down").waitFor();
    await swipe([0, 96], [80, 96]);
    await page.tap("#flip-x");
    await page.tap("#put-down");
    await holds(page, "0,0", "bo4bo$2bo2bo$3o2b3o!");
    await page.tap("#undo");
    await shows(page, "population", "5");
  },
  phone,
);

viewerTest("states are shown and drawn in the rule's colours", ["glider"], async (page) => {
  await enter(page, "rule", "LifeHistory");
  await page.click("#palette :text('4')");
  const { colours } = JSON.parse(await query(page, "state?after=0"));
  await paints(page, colours[1], 16, 0);
  await drag(page, [-96, 0], [-80, 0]);
  await holds(page, "-5,0", "6.A$2D5.A$5.3A!");
  await press(page, ".");
  await shows(page, "generation", "1");
  await paints(page, colours[2], 0, -16);
  await paints(page, colours[4], -96, 0);
  await shows(page, "population", "5");
  await enter(page, "rule", "B3/S23");
  await shows(page, "toast", /marks were dropped/);
  await hides(page, "palette");
  await paints(page, "board", -96, 0);
  await paints(page, "cell", 16, 0);
});

viewerTest("identify shows objects, and a click goes to one", ["r-pentomino"], async (page) => {
  await press(page, "i");
  await shows(page, "identity", /Settles at generation 1,103/);
  const boat = page.locator("button.object", { hasText: "xs5_253" });
  assert.equal(await boat.locator("canvas").count(), 1);
  await boat.click();
  await shows(page, "generation", "1,103");
  await shows(page, "identity", /1 of 1/);
  await press(page, "s");
  await drag(page, [-16, -16], [16, 16]);
  await page.click("#identify-selection");
  await shows(page, "identity", /The selection.*still life of 5 cells.*boat/);

  await page.selectOption("#examples", "gosper-gun");
  await shows(page, "name", "gosper-gun");
  await press(page, "i");
  await shows(page, "identity", /A gun of period 30.*emits.*glider/);
  await page.selectOption("#examples", "pulsar");
  await shows(page, "name", "pulsar");
  await press(page, "i");
  await shows(page, "identity", /oscillator of period 3.*heat/);
});

viewerTest("going to a place, and the way back to the cells", ["glider"], async (page) => {
  await press(page, "j");
  await page.fill("#place-x", "-2^100+1");
  await page.fill("#place-y", "0");
  await press(page, "Enter");
  await shows(page, "signpost", "1.267×10³⁰ cells away");
  assert.match((await page.getAttribute("#signpost", "style")) ?? "", /--across: 1.000/);
  await press(page, "j");
  assert.equal(await page.inputValue("#place-x"), `${1n - 2n ** 100n}`);
  await press(page, "Escape");
  await page.click("#signpost");
  await paints(page, "cell");
  await hides(page, "signpost");
});

viewerTest("follow zooms out and back in", ["r-pentomino"], async (page) => {
  await press(page, "l");
  await enter(page, "go", "1e5");
  await shows(page, "scale", /^1:\d\d/);
  await press(page, "r");
  await shows(page, "scale", "16:1");
});
