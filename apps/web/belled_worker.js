import { newBell, ring } from "./bell.js";

/** @typedef {import("./connection.js").ToWorker} ToWorker */

/** Runs worker.js, and owns the bells that reach it in the middle of a step. */
export class BelledWorker extends Worker {
  #bells = { any: newBell(), command: newBell() };

  /** @param {string} source */
  constructor(source) {
    super(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  }

  /**
   * @override
   * @param {ToWorker} message
   */
  postMessage({ ring: names = [], ...message }) {
    for (const name of names) {
      ring(this.#bells[name]);
      this.#bells[name] = newBell();
    }
    super.postMessage({ ...message, bells: this.#bells });
  }
}
