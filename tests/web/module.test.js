// The WebAssembly module, as npm packs it. `make web` builds it, and `make` the program.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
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

/** @type {[rule: string, states: number, engines: string[]][]} */
const CASES = [
  ["B3/S23", 2, ["quick", "ships", "hash"]],
  ["B36/S23", 2, ["quick", "hash"]],
  ["B2-a/S12", 2, ["quick", "hash"]],
  ["B013/S23", 2, ["quick", "hash"]],
  ["B2/S34H", 2, ["quick", "hash"]],
  ["B3/S23:T130,67", 2, ["quick", "dense"]],
  ["B36/S23:K70*,64", 2, ["quick", "dense"]],
  ["345/2/4", 4, ["planes", "patch", "hash"]],
  ["LifeHistory", 3, ["planes", "hash"]],
  ["WireWorld", 4, ["patch", "hash"]],
  ["R3,C2,M1,S14..23,B14..19,NM", 2, ["patch"]],
];

for (const [rule, states, engines] of CASES) {
  test(`every engine gives the naive engine's cells under ${rule}`, async () => {
    for (let round = 0; round < 8; round++) {
      const [cells, steps] = [randomCells(states), [below(40), below(40)]];
      const texts = [];
      for (const engine of ["naive", "auto", ...engines]) {
        const universe = await sl.open(cells, { rule, engine });
        for (const step of steps) await universe.advance(step);
        texts.push(universe.text());
        universe.close();
        assert.equal(texts.at(-1), texts[0], `${engine} after ${steps} of\n${cells}`);
      }
    }
  });
}

test("it agrees with the program, beyond 32 and 64 bits too", async () => {
  const program = process.env.SWARLIFE ?? "build/swarlife";
  /** @param {string[]} words */
  const report = (...words) =>
    JSON.parse(execFileSync(program, [...words, "--json"], { encoding: "utf8" }));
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
