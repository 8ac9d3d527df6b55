// Stands between the page and worker.js, and owns the bells. Chromium shows no worker the blobs of
// a page that came from a disk, but a worker from a data address shares its own with its children.

import { newBell, ring } from "./bell.js";

/** @type {Worker} */
let worker;
const bells = { any: newBell(), command: newBell() };

/** @param {MessageEvent<import("./connection.js").FromWorker>} event */
function passOn({ data }) {
  postMessage(data, { transfer: data.reply?.pieces.map(({ buffer }) => buffer) });
}

addEventListener(
  "message",
  (/** @type {MessageEvent<import("./connection.js").ToWorker>} */ { data }) => {
    const { source, ring: names = [], ...message } = data;
    if (source) {
      worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
      worker.addEventListener("message", passOn);
    }
    for (const name of names) {
      ring(bells[name]);
      bells[name] = newBell();
    }
    worker.postMessage({ ...message, bells });
  },
);
