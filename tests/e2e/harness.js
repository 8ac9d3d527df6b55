// Starts `swarlife view` and a browser, for the end-to-end tests and the benchmark.

import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

/** The milliseconds that a test waits for any one thing. */
export const PATIENCE = Number(process.env.PATIENCE ?? 120_000);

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

/**
 * @param {string} variable Of the environment, which may name the program.
 * @param {string[]} names Else the first of these on the PATH.
 */
export function findProgram(variable, ...names) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const found = process.env[variable] ?? paths.find(existsSync);
  if (!found) throw new Error(`install ${names[0]}, or name a browser in ${variable}`);
  return found;
}

export function startBrowser() {
  // Playwright itself turns off the browser's background networking, updates and sync.
  const noNames = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";
  return chromium.launch({
    executablePath: findProgram("CHROMIUM", "chromium"),
    args: ["--disable-gpu", "--disable-quic", noNames],
  });
}
