import { messageOf } from "./dom.js";
import * as server from "./server.js";

/** @typedef {(state: server.State, before: server.State | undefined) => unknown} Listener */

/** These leave the cells alone, so what was last said about the cells still holds. */
const HARMLESS = new Set(["play-or-pause", "pause", "step", "step-back", "go-by", "speed"]);

/** The page's hold on the server's session: its latest state, and the commands that change it. */
export class Session {
  /** @type {server.State | undefined} */
  state;
  #toast;
  /** @type {Listener[]} */
  #listeners = [];
  /** @type {Promise<unknown>} */
  #lastCommand = Promise.resolve();

  /** @param {import("./dom.js").Toast} toast */
  constructor(toast) {
    this.#toast = toast;
  }

  /** @param {Listener} listener Polling gets one state ahead of its promise, if any, and no more. */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /**
   * Commands reach the server in the order in which the user gave them. Resolves when the page
   * shows the outcome, and rejects if the server refuses.
   * @param {Parameters<typeof server.command>} request
   */
  async attempt(...request) {
    if (HARMLESS.has(request[0])) this.#toast.hideError();
    else this.#toast.hide();
    const sent = this.#lastCommand.then(() => server.command(...request));
    this.#lastCommand = sent.catch(() => {});
    const messages = await sent;
    if (messages.length > 0) this.#toast.say(messages.map(messageOf).join("\n"));
    await this.#show(await server.state(0));
  }

  /**
   * As attempt(), but a refusal is shown to the user.
   * @param {Parameters<typeof server.command>} request
   */
  send(...request) {
    return this.attempt(...request).catch((error) => this.#toast.fail(error));
  }

  /** The state after all commands so far. */
  async settled() {
    await this.#lastCommand;
    const state = await server.state(0);
    this.#show(state);
    return state;
  }

  async keepUp() {
    let showing = Promise.resolve();
    for (let wasLost = false; ;) {
      try {
        const before = showing;
        showing = this.#show(await server.state(this.state?.version ?? 0));
        await Promise.all([before, new Promise(requestAnimationFrame)]);
        if (wasLost) this.#toast.hideError();
        wasLost = false;
      } catch (error) {
        showing = Promise.resolve();
        wasLost = true;
        this.#toast.fail(error);
        await new Promise((resolve) => setTimeout(resolve, 2000));
      }
    }
  }

  /** @param {server.State} next */
  async #show(next) {
    const before = this.state;
    if (before && next.version < before.version) return;
    this.state = next;
    const failedAgain = !next.playing && next.snapshot !== before?.snapshot;
    if (next.failure && (next.failure !== before?.failure || failedAgain))
      this.#toast.fail(next.failure);
    await Promise.all(this.#listeners.map((listener) => listener(next, before)));
  }
}
