import assert from "node:assert/strict";
import {
  GLIDER,
  drag,
  enter,
  hides,
  paints,
  paste,
  save,
  serverTest,
  shows,
  viewerTest,
} from "./driver.js";

viewerTest("paste, run, draw, undo and save", [], async (page) => {
  await paste(page, GLIDER);
  await page.click("#replace");
  await shows(page, "population", "5");
  // A cell takes 16 pixels, and the glider's dead centre is in the middle.
  await paints(page, "cell", 16, 0);
  await paints(page, "board", -16, 0);

  await page.click("#play");
  await shows(page, "generation", /\d\d/);
  await shows(page, "rate", /gen\/s/);
  await page.keyboard.press("Space");
  await enter(page, "go", "5");
  await shows(page, "generation", "5");
  await page.click("#back");
  await shows(page, "generation", "4");
  await paints(page, "cell", 32, 32);

  await page.click("#draw");
  await drag(page, [-160, -96], [-16, -96]);
  await shows(page, "population", "15");
  await paints(page, "cell", -80, -96);
  await page.keyboard.press("e");
  await drag(page, [-80, -96], [-80, -96]);
  await shows(page, "population", "14");
  await page.keyboard.press("Control+Z");
  await shows(page, "population", "15");
  await page.click("#undo");
  await shows(page, "population", "5");
  await paints(page, "board", -160, -96);

  const saved = `${await save(page, "a.rle")}`;
  assert.equal(saved, "#CXRLE Pos=1,1 Gen=4\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
  await page.click("#copy");
  await shows(page, "toast", /Copied/);
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), saved);
});

viewerTest("bad input shows its cause and keeps the pattern", ["acorn"], async (page) => {
  await paste(page, "x = 3, y = 3\nbo$2b?$3o!");
  await shows(page, "toast", /\b2\b.*'\?'/);
  await page.click("#paste");
  await page.fill("#paste-text", "Dear all, here is my pattern");
  await page.click("#paste-form .primary");
  await shows(page, "paste-error", /pattern/);
  await page.keyboard.press("Escape");
  await enter(page, "rule", "B9/S");
  await shows(page, "toast", /B9/);
  await enter(page, "go", "soon");
  await shows(page, "toast", /soon/);
  await shows(page, "name", "acorn");
  await shows(page, "population", "7");
});

viewerTest("files, examples, rules and identify", [], async (page) => {
  const markup = "<img src=x onerror=alert(1)>";
  const buffer = Buffer.from(`#C ${markup}\n${GLIDER}`);
  await page.setInputFiles("#file", { name: markup, mimeType: "text/plain", buffer });
  await page.locator("#name", { hasText: markup }).waitFor();
  assert.equal(await page.textContent("#comments"), markup);
  assert.equal(await page.locator("img").count(), 1);
  await page.keyboard.press("i");
  await shows(page, "identity", /c\/4 diagonal.*xq4_153/);

  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File(["!Name: domino\nOO\n"], "domino.cells"));
    return data;
  });
  await page.dispatchEvent("#board", "drop", { dataTransfer });
  await shows(page, "population", "2");
  await enter(page, "rule", "seeds");
  await page.keyboard.press(".");
  await shows(page, "population", "4");
  assert.equal(await page.inputValue("#rule"), "B2/S");

  await page.selectOption("#examples", "block");
  await shows(page, "name", "block");
  await page.keyboard.press("a");
  await paints(page, "stable", 24, 24);
  await shows(page, "engine", "quick");
  await page.keyboard.press("t");
  assert.equal(await page.getAttribute("html", "data-theme"), "dark");
  await paints(page, "stable", 24, 24);
});

viewerTest("follows a glider beyond 64-bit coordinates", ["glider"], async (page) => {
  await page.keyboard.press("l");
  await enter(page, "go", "2^200");
  await shows(page, "generation", "1.606×10⁶⁰");
  await paints(page, "cell", 16, 0);
  await page.keyboard.press("d");
  await drag(page, [-96, 0], [-96, 0]);
  await shows(page, "population", "6");
  await page.keyboard.press("m");
  await drag(page, [0, 0], [200, 100]);
  await paints(page, "cell", 104, 100);
});

const endless = ["--soup", "1024", "--rule", "B2/S:T1024,1024"];
viewerTest("stays responsive in a long step and cancels it", endless, async (page) => {
  await enter(page, "go", "1e15");
  await shows(page, "busy", /At generation [1-9]/);
  assert.equal(await page.getAttribute("#play", "aria-label"), "Stop");
  await page.click("#zoom-in");
  await shows(page, "scale", "1:1");
  // New frames may interrupt the jump, but its report stays.
  await page.evaluate(async () => {
    for (let paint = 0; paint < 30; paint++) {
      await new Promise(requestAnimationFrame);
      if (document.getElementById("busy")?.hidden) throw new Error("the report is gone");
    }
  });
  await page.click("#cancel");
  await hides(page, "busy");
  await shows(page, "generation", /^[1-9][\d,]*$/);
  await page.keyboard.press("r");
  await shows(page, "generation", "0");
});

serverTest(
  "a frame that is pieced together in a pan equals a whole one",
  ["--soup", "1500"],
  async (page) => {
    await page.evaluate(async (script) => {
      const { Frame, missingParts } = await import(script);
      const palette = Uint32Array.from({ length: 256 }, (_, value) => value);
      const pieced = new Frame(false);
      /** @param {Record<string, bigint | number | boolean>} part */
      const fetched = async (part) => {
        const query = Object.entries(part).map((entry) => entry.join("="));
        const response = await fetch(`api/frame?${query.join("&")}`);
        return { ...part, runs: new Uint8Array(await response.arrayBuffer()) };
      };
      let last;
      for (const [x, y] of [
        [50n, 50n],
        [53n, 50n],
        [53n, 44n],
        [46n, 49n],
        [47n, 40n],
        [0n, 0n],
        [-5n, -2n],
      ]) {
        const wanted = { x, y, shift: 0, width: 40, height: 30, snapshot: 1, states: true };
        const whole = new Frame(false);
        whole.set(wanted, [await fetched(wanted)], palette);
        pieced.set(wanted, await Promise.all(missingParts(wanted, last).map(fetched)), palette);
        last = wanted;
        for (let at = 0n; at < 1200n; at++) {
          const cell = { x: x + (at % 40n), y: y + at / 40n };
          if (pieced.stateAt(cell) !== whole.stateAt(cell)) throw new Error(`wrong at ${x}, ${y}`);
        }
      }
    }, "./frame.js");
  },
);
