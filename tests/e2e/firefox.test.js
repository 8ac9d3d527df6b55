// The clipboard and downloads are where browsers differ most. Playwright needs a Firefox of its own
// make, so Puppeteer drives the system's.

import assert from "node:assert/strict";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { PATIENCE, findProgram, startEither } from "./harness.js";

/** @param {string} downloads A folder. */
function startFirefox(downloads) {
  return puppeteer.launch({
    browser: "firefox",
    executablePath: findProgram("FIREFOX", "firefox-esr", "firefox"),
    timeout: PATIENCE,
    defaultViewport: { width: 1280, height: 720 },
    // Puppeteer itself turns off updates and telemetry.
    extraPrefsFirefox: {
      "network.dns.disabled": true,
      "network.proxy.type": 0,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
      "browser.download.folderList": 2,
      "browser.download.dir": downloads,
      "browser.download.alwaysOpenPanel": false,
    },
  });
}

/** @param {string} file It is empty until the download is whole. */
async function downloaded(file) {
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await setTimeout(50)) {
    const text = await readFile(file, "utf8").catch(() => "");
    if (text) return text;
  }
  return assert.fail(`${file} was not downloaded`);
}

test("Firefox cuts, pastes, saves and stops a jump", async (context) => {
  const viewer = await startEither(["glider"]);
  context.after(() => viewer.stop());
  const downloads = await mkdtemp(path.join(tmpdir(), "swarlife-downloads-"));
  context.after(() => rm(downloads, { recursive: true }));
  const browser = await startFirefox(downloads);
  context.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE);
  /** @type {unknown[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));

  /** @type {(id: string, text: string) => Promise<unknown>} */
  const shows = (id, text) => page.waitForSelector(`#${id}::-p-text(${text})`, { visible: true });
  /** @param {import("puppeteer-core").KeyInput} key */
  async function control(key) {
    await page.keyboard.down("Control");
    await page.keyboard.press(key);
    await page.keyboard.up("Control");
  }

  await page.goto(viewer.address);
  await shows("population", "5");
  await control("a");
  await control("x");
  await shows("size", "empty");
  await control("v");
  await page.waitForSelector("#put-down", { visible: true });
  await page.keyboard.press("x");
  await page.keyboard.press("Enter");
  await shows("population", "5");

  await page.click("#copy");
  await shows("toast", "Copied as RLE");
  await page.click("#paste");
  await control("v");
  await page.waitForFunction(() => document.querySelector("textarea")?.value);
  const copied = await page.$eval("textarea", (field) => field.value);
  assert.equal(copied, "#CXRLE Pos=0,0\nx = 3, y = 3, rule = B3/S23\nbo$o$3o!\n");
  await page.click("#paste-form .close");

  await page.click("#save");
  await page.keyboard.type("mirrored.rle\n");
  assert.equal(await downloaded(path.join(downloads, "mirrored.rle")), copied);

  await page.$eval("#rule", (field) => Object.assign(field, { value: "B12/S1:T200,201" }).id);
  await page.click("#rule-form button");
  await page.type("#go", "1e15\n");
  await shows("busy", "on the way");
  await page.click("#cancel");
  await page.waitForSelector("#busy", { hidden: true });
  assert.deepEqual(faults, []);
});
