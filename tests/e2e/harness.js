// Starts `swarlife view` and a browser, for the end-to-end test and the benchmark.

import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

/** @param {string[]} options Of `swarlife view`. */
export async function startViewer(...options) {
  const program = process.env.SWARLIFE ?? "build/swarlife";
  const server = spawn(program, ["view", "--no-open", ...options], { stdio: "pipe" });
  let messages = "";
  server.stderr.on("data", (text) => (messages += text));
  /** @type {string} */
  const address = await new Promise((resolve, reject) => {
    createInterface(server.stdout).once("line", resolve);
    server.once("error", reject);
    server.once("close", () => reject(new Error(`swarlife view ended: ${messages}`)));
  });
  return { address, stop: () => server.kill() };
}

export function startBrowser() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const executablePath =
    process.env.CHROMIUM ?? folders.map((folder) => path.join(folder, "chromium")).find(existsSync);
  if (!executablePath) throw new Error("install chromium, or name a browser in CHROMIUM");
  // Playwright itself turns off the browser's background networking, updates and sync.
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
