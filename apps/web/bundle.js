// node bundle.js WASM_FOLDER OUTPUT_FOLDER: makes the module, its package and the page in one file.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";

const [built, output] = process.argv.slice(2).map((folder) => path.resolve(folder));
const here = import.meta.dirname;

/** @param {string} name */
const pageFile = (name) => readFileSync(path.join(here, "../viewer/page", name), "utf8");

/**
 * @param {string} entry
 * @param {"esm" | "iife"} format
 */
function bundled(entry, format) {
  const options = [
    "--bundle",
    "--minify",
    "--target=es2022",
    `--format=${format}`,
    "--loader:.gz=binary",
    `--alias:built=${built}`,
  ];
  return execFileSync(process.env.ESBUILD ?? "esbuild", [path.join(here, entry), ...options], {
    encoding: "utf8",
    maxBuffer: Infinity,
  });
}

function singlePage() {
  const script = bundled("page.js", "esm").replaceAll("icons.svg#", "#");
  const hash = createHash("sha256").update(script).digest("base64");
  const policy =
    `default-src 'none'; script-src 'sha256-${hash}' 'wasm-unsafe-eval'; worker-src blob: data:; ` +
    "connect-src blob:; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";
  const icon = `data:image/svg+xml,${encodeURIComponent(pageFile("icon.svg"))}`;
  const tail =
    `<div hidden>${pageFile("icons.svg")}</div>` +
    `<script id="relay" type="text/plain">${bundled("relay.js", "iife")}</script>` +
    `<script id="worker" type="text/plain">${bundled("worker.js", "iife")}</script>` +
    `<script type="module">${script}</script></body>`;
  return pageFile("index.html")
    .replaceAll("icons.svg#", "#")
    .replaceAll('"icon.svg"', `"${icon}"`)
    .replace(
      /<link rel="stylesheet" href="(.*?)" \/>/g,
      (_, name) => `<style>${pageFile(name)}</style>`,
    )
    .replace(
      /<script .*<\/script>/,
      `<meta http-equiv="Content-Security-Policy" content="${policy}" />`,
    )
    .replace("</body>", () => tail);
}

const manifest = {
  name: "swarlife",
  version: readFileSync(path.join(built, "version"), "utf8"),
  description: "A fast, exact Game of Life engine, as WebAssembly",
  license: "SEE LICENSE IN LICENSE",
  type: "module",
  exports: { ".": { types: "./swarlife.d.mts", default: "./swarlife.mjs" } },
  files: ["swarlife.mjs", "swarlife.d.mts"],
  engines: { node: ">=20" },
};

// Emscripten's loader is CommonJS, whatever the package around it says.
writeFileSync(path.join(built, "package.json"), '{"type": "commonjs"}');
const code = readFileSync(path.join(built, "core.wasm"));
writeFileSync(path.join(built, "core.wasm.gz"), gzipSync(code, { level: 9 }));
mkdirSync(output, { recursive: true });
writeFileSync(path.join(output, "swarlife.mjs"), bundled("swarlife.js", "esm"));
writeFileSync(path.join(output, "index.html"), singlePage());
writeFileSync(path.join(output, "package.json"), JSON.stringify(manifest, null, 2));
copyFileSync(path.join(here, "swarlife.d.mts"), path.join(output, "swarlife.d.mts"));
copyFileSync(path.join(here, "../../LICENSE"), path.join(output, "LICENSE"));
copyFileSync(path.join(here, "../../docs/web.md"), path.join(output, "README.md"));
console.log(`Open ${path.join(output, "index.html")} in a browser.`);
