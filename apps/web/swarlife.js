// The module. swarlife.d.mts documents it.

import { checked, startCore } from "./core.js";

/** @typedef {import("built/core.js").CoreUniverse} CoreUniverse */

/** @type {FinalizationRegistry<CoreUniverse>} */
const forgotten = new FinalizationRegistry((bound) => bound.delete());

class Universe {
  /** @type {CoreUniverse | undefined} */
  #idle;
  #isAdvancing = false;

  /**
   * @param {CoreUniverse} bound
   * @param {string[]} warnings
   */
  constructor(bound, warnings) {
    this.#idle = bound;
    this.warnings = warnings;
    forgotten.register(this, bound, this);
  }

  get #bound() {
    if (this.#isAdvancing) throw new Error("the universe is in the middle of a step");
    if (!this.#idle) throw new Error("the universe is closed");
    return this.#idle;
  }

  /** @type {import("./swarlife.mjs").Universe["advance"]} */
  async advance(generations, keepGoing) {
    const [bound, count] = [this.#bound, `${BigInt(generations)}`];
    /** @type {unknown[]} An exception must not pass through the engine. */
    const thrown = [];
    this.#isAdvancing = true;
    const result = bound.advance(count, (generation, fraction) => {
      try {
        return keepGoing?.({ generation: BigInt(generation), fraction }) !== false;
      } catch (error) {
        thrown.push(error);
        return false;
      }
    });
    this.#isAdvancing = false;
    if (thrown.length > 0) throw thrown[0];
    return checked(result);
  }

  get generation() {
    return BigInt(this.#bound.generation());
  }

  get population() {
    return BigInt(checked(this.#bound.population()));
  }

  get boundingBox() {
    const box = checked(this.#bound.boundingBox());
    if (!box) return null;
    const [x, y, width, height] = box.map(BigInt);
    return { x, y, width, height };
  }

  get hash() {
    return BigInt(checked(this.#bound.hash())).toString(16).padStart(16, "0");
  }

  get rule() {
    return this.#bound.rule();
  }

  get engine() {
    return this.#bound.engine();
  }

  text(format = "rle") {
    return checked(this.#bound.text(format));
  }

  async identify() {
    return JSON.parse(checked(this.#bound.identity()));
  }

  close() {
    if (!this.#idle) return;
    this.#bound.delete();
    this.#idle = undefined;
    forgotten.unregister(this);
  }
}

/** @type {typeof import("./swarlife.mjs").load} */
export async function load() {
  const core = await startCore();
  return {
    async open(content, { rule = "", engine = "auto", memory = 0 } = {}) {
      const isBytes = content instanceof ArrayBuffer || content instanceof Uint8Array;
      if (!isBytes && typeof content !== "string")
        throw new TypeError("open() takes text or bytes");
      if (!(memory >= 0)) throw new RangeError("memory must be a number of bytes");
      const plain = isBytes ? new Uint8Array(content) : content;
      const bound = new core.Universe();
      try {
        return new Universe(
          bound,
          checked(bound.open(plain, rule, engine, Math.min(memory, 2 ** 32))),
        );
      } catch (error) {
        bound.delete();
        throw error;
      }
    },
  };
}
