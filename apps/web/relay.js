// Stands between the page and worker.js. Chromium shows no worker the blobs of a page that came from
// a disk, but a worker from a data address shares its own with its children.

import { BelledWorker } from "./belled_worker.js";

/** @param {MessageEvent<import("./connection.js").FromWorker>} event */
function passOn({ data }) {
  postMessage(data, { transfer: data.reply?.pieces.map(({ buffer }) => buffer) });
}

// The first message is the worker's source.
onmessage = (/** @type {MessageEvent<string>} */ { data: source }) => {
  const worker = new BelledWorker(source);
  worker.addEventListener("message", passOn);
  onmessage = ({ data }) => worker.postMessage(data);
};
