// Work is neither lost nor damaged. A cell takes 16 pixels, and the pattern is in the middle.

import assert from "node:assert/strict";
import { readFile, readdir, stat } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import {
  GLIDER,
  chromiumTest,
  drag,
  hides,
  holds,
  load,
  onBoard,
  paints,
  paste,
  press,
  query,
  save,
  serverTest,
  shows,
  until,
  viewerTest,
} from "./driver.js";
import { startViewer } from "./harness.js";

/** @param {string} state A viewer's XDG_STATE_HOME. */
async function draftsIn(state) {
  const names = await readdir(path.join(state, "swarlife/unsaved")).catch(() => []);
  return names.filter((name) => name.endsWith(".mc") && !name.startsWith("."));
}

serverTest("unsaved work outlasts Ctrl-C and a crash", ["block"], async (page, first) => {
  await press(page, "d");
  await drag(page, [-88, 8], [-56, 8]);
  await shows(page, "population", "7");
  await first.stop("SIGINT");

  const second = await startViewer(["glider"], { XDG_STATE_HOME: first.state });
  try {
    await page.goto(second.address);
    await shows(page, "drafts", /block, just now/);
    await page.click("#drafts .primary");
    await holds(page, "-5,0", "5b2o$3o2b2o!");
    await hides(page, "drafts");
    await shows(page, "name", "block");
  } finally {
    await second.stop("SIGKILL");
  }

  const third = await startViewer([], { XDG_STATE_HOME: first.state });
  try {
    await page.goto(third.address);
    await page.click("#drafts .primary");
    await holds(page, "-5,0", "5b2o$3o2b2o!");
    await hides(page, "drafts");
    assert.match(`${gunzipSync(await save(page, "x.mc.gz"))}`, /^\[M2\]/);
    await until(async () => (await draftsIn(first.state)).length === 0);
  } finally {
    await third.stop();
  }
});

serverTest("the browser is not given the secret in its arguments", [], async (page, { state }) => {
  const told = path.join(state, "told");
  const viewer = await startViewer(["acorn"], { BROWSER: `echo %s > ${told}` });
  try {
    const address = await until(() => readFile(told, "utf8").catch(() => ""));
    assert.ok(!address.includes(new URL(viewer.address).pathname.slice(1, -1)));
    assert.equal((await stat(fileURLToPath(address.trim()))).mode & 0o077, 0);
    await page.goto(address, { waitUntil: "commit" });
    await shows(page, "name", "acorn");
  } finally {
    await viewer.stop();
  }
});

viewerTest("moved and turned cells pass over others, and round a torus", [], async (page) => {
  await load(page, "2o3b2o$2o3b2o!");
  await press(page, "s");
  await drag(page, [-64, -24], [-16, 24]);
  await shows(page, "edit-size", "4 × 4");
  await press(page, ...Array(5).fill("Shift+ArrowRight"), "Shift+ArrowDown", "z");
  await press(page, ...Array(7).fill("Shift+ArrowRight"));
  await holds(page, "5,0", "2o5b2o$2o5b2o!");

  await load(page, "2bo2$5o2$2bo!");
  await drag(page, [-32, 0], [32, 0]);
  await press(page, ">");
  await holds(page, "2,0", "o$o$o$o$o!");
  await press(page, "<");
  await holds(page, "0,0", "2bo2$5o2$2bo!");

  await load(page, "x = 2, y = 1, rule = B3/S23:T4,4\n2o!");
  await press(page, "Control+A", "Shift+ArrowRight", "Shift+ArrowRight");
  await holds(page, "-2,0", "o2bo!");
});

chromiumTest(
  "keys act on a floating paste, which becomes the selection",
  ["block"],
  async (page) => {
    await press(page, "d");
    await drag(page, [-88, 8], [-88, 8]);
    await press(page, "Control+A");
    for (const key of ["Delete", "Control+Z"]) {
      await paste(page, GLIDER);
      await page.locator("#put-down").waitFor();
      await press(page, key);
      await hides(page, "put-down");
      await holds(page, "-5,0", "5b2o$o4b2o!");
    }
    const { x, y } = await onBoard(page, [168, 8]);
    await page.mouse.move(x, y);
    await paste(page, GLIDER);
    await page.locator("#put-down").waitFor();
    await press(page, "x", "Control+Z");
    await page.mouse.down();
    await page.mouse.up();
    await hides(page, "put-down");
    // The second half of a double click, at a time that does not depend on this machine's speed.
    const input = await page.context().newCDPSession(page);
    const timestamp = (await page.evaluate(() => performance.timeOrigin)) / 1000 + 0.001;
    for (const type of /** @type {const} */ (["mousePressed", "mouseReleased"])) {
      await input.send("Input.dispatchMouseEvent", {
        type,
        x,
        y,
        button: "left",
        clickCount: 2,
        timestamp,
      });
    }
    await press(page, "Shift+ArrowRight");
    await shows(page, "edit-size", "3 × 3");
    await holds(page, "-5,0", "5b2o10bo$o4b2o11bo$16b3o!");
  },
);

viewerTest("the mouse reaches Put down and leaves the pattern behind", ["block"], async (page) => {
  const { x, y } = await onBoard(page, [168, 8]);
  await page.mouse.move(x, y);
  await paste(page, GLIDER);
  await paints(page, "accent", 184, 8);
  await page.locator("#board").evaluate((board) => {
    for (const clientY of [300, 200, 100]) {
      board.dispatchEvent(
        new PointerEvent("pointermove", { pointerType: "mouse", clientX: 400, clientY }),
      );
    }
    board.dispatchEvent(new PointerEvent("pointerleave"));
  });
  await page.dblclick("#put-down");
  await holds(page, "0,0", "2o9bo$2o10bo$10b3o!");
});

viewerTest("a paste tells of its grid, and replaces as it is shown", ["block"], async (page) => {
  await page.evaluate(() => navigator.clipboard.writeText("kept"));
  await press(page, "Control+X");
  await shows(page, "toast", "Select some cells first");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "kept");

  await paste(page, "x = 3, y = 3, rule = B3/S23:T20,20\nbo$2bo$3o!");
  await shows(page, "toast", /came in B3\/S23:T20,20, and the board runs B3\/S23\./);
  await press(page, "x", ".", "Shift+Enter");
  await holds(page, "-1,0", "obo$2o$bo!");
  await paste(page, GLIDER);
  await shows(page, "toast", /came in B3\/S23, and the board runs B3\/S23:T20,20/);
});

viewerTest("a soup's id opens that soup", [], async (page) => {
  await paste(page, " k_abc838\n");
  await shows(page, "name", "k_abc838");
  await shows(page, "size", "16 × 16");
  await paste(page, "swarlife view --hashsoup k_abc1 --symmetry D8_1 --rule 'B36/S23'");
  await shows(page, "size", "31 × 31");
  assert.equal(await page.inputValue("#rule"), "B36/S23");
});

viewerTest("a rule file is opened along with a pattern that needs it", [], async (page) => {
  const rule =
    "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n2,0,0,0,0,0\n";
  const files = { "a.rle": "x = 3, y = 1, rule = Fade\nA.B!", "Fade.rule": rule };
  await page.setInputFiles(
    "#file",
    Object.entries(files).map(([name, text]) => ({
      name,
      mimeType: "text/plain",
      buffer: Buffer.from(text),
    })),
  );
  await shows(page, "population", "2");
  await press(page, ".");
  await shows(page, "population", "1");
  // What is saved must open where the rule was never dropped.
  assert.match(await query(page, "export?format=mc"), /@RULE Fade/);
});
