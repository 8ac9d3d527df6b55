// Starts `swarlife view` and a browser, for the end-to-end tests and the benchmark.

import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

/** The milliseconds that a test waits for any one thing. */
export const PATIENCE = Number(process.env.PATIENCE ?? 120_000);

/** If PAGE names the viewer in one file, the tests drive that in place of a server. */
export const SINGLE_FILE = process.env.PAGE && pathToFileURL(process.env.PAGE).href;

export const IS_FIREFOX = process.env.TEST_BROWSER === "firefox";

const PROGRAM = process.env.SWARLIFE ?? "build/swarlife";

const scratch = mkdtempSync(path.join(tmpdir(), "swarlife-e2e-"));
process.once("exit", () => rmSync(scratch, { recursive: true }));

export const DOWNLOADS = path.join(scratch, "downloads");

/**
 * @param {string[]} options Of `swarlife view`.
 * @param {{XDG_STATE_HOME?: string, BROWSER?: string}} [environment] By default it opens no browser,
 *     and keeps its files in a folder that goes when this process ends.
 */
export async function startViewer(options, environment = {}) {
  const state = environment.XDG_STATE_HOME ?? mkdtempSync(path.join(scratch, "state-"));
  const server = spawn(
    PROGRAM,
    ["view", ...(environment.BROWSER ? [] : ["--no-open"]), ...options],
    {
      env: { ...process.env, ...environment, XDG_STATE_HOME: state },
    },
  );
  const ended = new Promise((resolve) => server.once("close", resolve));
  let messages = "";
  server.stderr.on("data", (text) => (messages += text));
  /** @type {string} */
  const address = await new Promise((resolve, reject) => {
    createInterface(server.stdout).once("line", resolve);
    server.once("error", reject);
    server.once("close", () => reject(new Error(`swarlife view ended: ${messages}`)));
  });
  /** @param {NodeJS.Signals} signal */
  function stop(signal = "SIGTERM") {
    server.kill(signal);
    return ended;
  }
  return { address, state, stop };
}

/**
 * As startViewer(), or with PAGE a link to the same pattern.
 * @param {string[]} options
 */
export async function startEither(options) {
  if (!SINGLE_FILE) return startViewer(options);
  const [name = "gosper-gun"] = options;
  const pattern = name.startsWith("--")
    ? execFileSync(PROGRAM, ["convert", ...options, "-"], {
        encoding: "utf8",
        maxBuffer: Infinity,
      })
    : name;
  const address = `${SINGLE_FILE}#name=${name}&pattern=${encodeURIComponent(pattern)}`;
  return { address, state: "", stop: async () => {} };
}

/**
 * @param {string} variable Of the environment, which may name the program.
 * @param {string[]} names Else the first of these on the PATH.
 */
function findProgram(variable, ...names) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  const found = process.env[variable] ?? paths.find(existsSync);
  if (!found) throw new Error(`install ${names[0]}, or name a browser in ${variable}`);
  return found;
}

function startFirefox() {
  return firefox.launch({
    // An ordinary Firefox. From 1.65 on, Playwright sends a command that Firefox 153 lacks.
    channel: "moz-firefox",
    executablePath: findProgram("FIREFOX", "firefox-esr", "firefox"),
    downloadsPath: DOWNLOADS,
    firefoxUserPrefs: {
      "network.dns.disabled": true,
      "network.proxy.type": 0,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
      "dom.events.testing.asyncClipboard": true,
    },
  });
}

export function startBrowser() {
  if (IS_FIREFOX) return startFirefox();
  // Playwright itself turns off the browser's background networking, updates and sync.
  const noNames = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";
  return chromium.launch({
    executablePath: findProgram("CHROMIUM", "chromium"),
    args: ["--disable-gpu", "--disable-quic", noNames],
  });
}
