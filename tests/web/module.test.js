// The WebAssembly module, as npm packs it. `make web` builds it, and `make` the program.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

const folder = mkdtempSync(path.join(tmpdir(), "swarlife-package-"));
after(() => rmSync(folder, { recursive: true }));

/** @param {string[]} words */
const npm = (...words) =>
  execFileSync("npm", [...words, "--silent", "--offline"], { cwd: folder, encoding: "utf8" });
npm("install", "--prefix", folder, "--no-audit", npm("pack", path.resolve("build/web")).trim());
const installed = createRequire(path.join(folder, "user.js")).resolve("swarlife");
/** @type {import("../../apps/web/swarlife.mjs").Swarlife} */
const sl = await (await import(pathToFileURL(installed).href)).load();

let seed = Number(process.env.SEED ?? 1);
/** @param {number} end */
const below = (end) => (seed = (seed * 48271) % 2147483647) % end;

/** @param {number} states */
function randomCells(states) {
  const letters = states > 2 ? `..${"ABCD".slice(0, states - 1)}` : "bo";
  const [width, height] = [1 + below(60), 1 + below(60)];
  const row = () => Array.from({ length: width }, () => letters[below(letters.length)]).join("");
  return `x = ${width}, y = ${height}\n${Array.from({ length: height }, row).join("$\n")}!`;
}

const PROGRAM = process.env.SWARLIFE ?? "build/swarlife";

/** @type {[rule: string, states: number][]} One of each family. */
const RULES = [
  ["B36/S23:K70*,64", 2],
  ["B2-a/S12", 2],
  ["B013/S23", 2],
  ["B13/S012V", 2],
  ["MAPAAD//w", 2],
  ["W30", 2],
  ["B2o/S2m34H", 2],
  ["345/2/4", 4],
  ["LifeHistory", 5],
  ["B36/S23Super", 5],
  ["LifeInvestigator", 5],
  ["JvN29", 5],
  ["WireWorld", 4],
  ["R3,C2,M1,S14..23,B14..19,NM", 2],
  ["B45/S34L", 2],
  ["R2,C2,S8-14,B9-12,NL", 2],
  ["M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", 2],
  ["2PCA4,0,2,4,12,8,5,9,7,1,6,10,11,3,13,14,15", 5],
  ["B3/S23|B36/S125", 2],
  ["b3s23f0k45l12", 3],
  ["b2s23d1-1-1", 4],
  ["R1/T3/C4/NM", 4],
  ["Vote for Life,46789", 2],
];

for (const [rule, states] of RULES) {
  test(`it gives the cells of the program's naive engine under ${rule}`, async () => {
    const cells = randomCells(states);
    const words = ["run", "-", "--rule", rule, "--engine", "naive", "-g", "37", "--hash", "--json"];
    const expected = JSON.parse(execFileSync(PROGRAM, words, { input: cells, encoding: "utf8" }));
    for (const engine of ["auto", "naive"]) {
      const universe = await sl.open(cells, { rule, engine });
      await universe.advance(37);
      assert.equal(universe.hash, expected.hash, `${engine} from\n${cells}`);
      universe.close();
    }
  });
}

test("it agrees with the program, beyond 32 and 64 bits too", async () => {
  /** @param {string[]} words */
  const report = (...words) =>
    JSON.parse(execFileSync(PROGRAM, [...words, "--json"], { encoding: "utf8" }));
  for (const name of ["acorn", "gosper-gun", "glider"]) {
    for (const generations of [5206n, 2n ** 33n + 1n, 2n ** 100n + 7n]) {
      const universe = await sl.open(name);
      await universe.advance(generations);
      const { population, hash } = report("run", name, "-g", `${generations}`, "--hash");
      const copy = await sl.open(gzipSync(universe.text("mc")));
      assert.deepEqual(
        [`${copy.population}`, copy.hash, copy.generation],
        [population, hash, generations],
      );
    }
    assert.deepEqual(await (await sl.open(name)).identify(), report("identify", name));
  }
});

test("every format is read back, packed or not", async () => {
  const start = await sl.open(randomCells(2));
  const cells = (/** @type {typeof start} */ universe) => universe.text("cells");
  for (const format of /** @type {const} */ (["rle", "mc", "cells", "lif"])) {
    const text = start.text(format);
    const halves = Buffer.concat([text.slice(0, 20), text.slice(20)].map((half) => gzipSync(half)));
    for (const content of [text, gzipSync(text), gzipSync(gzipSync(text)), halves]) {
      assert.equal(cells(await sl.open(content)), cells(start), format);
    }
  }
  await assert.rejects(sl.open(gzipSync(start.text()).subarray(0, 30)), /gzip data is truncated/);
});

test("a zip bundle brings its rule", async () => {
  const files = {
    "a.rle": "x = 3, y = 1, rule = Fade\nA.B!",
    "Fade.rule":
      "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n2,0,0,0,0,0\n",
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(path.join(folder, name), text);
  execFileSync("python3", ["-m", "zipfile", "-c", "a.zip", ...Object.keys(files)], { cwd: folder });
  const bundle = readFileSync(path.join(folder, "a.zip"));
  const universe = await sl.open(bundle);
  await universe.advance(1);
  assert.equal(universe.population, 1n);
  await assert.rejects(sl.open(bundle.subarray(0, 90)), /zip archive is truncated/);
});

test("a stop or an error keeps the last generation, and names its cause", async () => {
  await assert.rejects(sl.open("x = 3, y = 3\nbo$2b?$3o!"), /'\?'/);
  const universe = await sl.open("2o$o!", {
    rule: "R20,C2,M0,S1..1680,B1..1680,NM",
    memory: 8 * 2 ** 20,
  });
  const endless = await sl.open(randomCells(2), { rule: "B2/S:T200,200" });
  assert.equal(await endless.advance(10n ** 15n, ({ generation }) => generation === 0n), false);
  assert.ok(endless.generation > 0n);
  await assert.rejects(universe.advance(10n ** 9n), /memory/);
  await assert.rejects(universe.advance(-1n));
  assert.ok(universe.generation > 0n && universe.population > 3n);
  universe.close();
  assert.throws(() => universe.population, /closed/);
});

test("the page is under 3 MB compressed", () => {
  assert.ok(gzipSync(readFileSync("build/web/index.html")).length < 3e6);
});
