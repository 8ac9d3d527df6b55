/**
 * Keeps something on the page in step with what is wanted, with one request under way at a time.
 * @template {object} Wanted
 * @template Answer
 */
export class Fetcher {
  #job;
  #key = "";
  /** @type {Promise<unknown>} */
  #arrived = Promise.resolve();
  #used = Promise.resolve();
  /** @type {Promise<void> | undefined} */
  #next;

  /**
   * @param {object} job
   * @param {() => Wanted | undefined} job.wanted Asked for unless its values are those of last time.
   * @param {(wanted: Wanted) => Promise<Answer>} job.ask
   * @param {(answer: Answer, wanted: Wanted) => void} job.use
   */
  constructor(job) {
    this.#job = job;
  }

  /** Resolves when what is wanted now, or something later, is in use. */
  refresh() {
    this.#next ??= this.#arrived.then(() => {
      this.#next = undefined;
      return this.#fetch();
    });
    return this.#next;
  }

  #fetch() {
    const wanted = this.#job.wanted();
    const key = Object.values(wanted ?? {}).join();
    const isNew = key !== this.#key;
    this.#key = key;
    if (!wanted || !isNew) return this.#used;
    const answer = this.#job.ask(wanted);
    // A lost server is reported by the loop that polls the state.
    const forget = () => void (this.#key = "");
    this.#arrived = answer.catch(forget);
    this.#used = answer.then(async (value) => {
      // The next request goes out first, so that the server and the page work side by side.
      await new Promise((resolve) => setTimeout(resolve));
      this.#job.use(value, wanted);
    }, forget);
    return this.#used;
  }
}
