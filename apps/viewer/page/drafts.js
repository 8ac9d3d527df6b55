import { element, textElement } from "./dom.js";
import { formatAge } from "./format.js";
import * as server from "./server.js";

/** Offers the unsaved work that earlier viewers left behind, and says if none can be kept. */
export class Drafts {
  #session;
  #toast;

  /**
   * @param {import("./session.js").Session} session
   * @param {import("./dom.js").Toast} toast
   */
  constructor(session, toast) {
    this.#session = session;
    this.#toast = toast;
    session.listen(({ draft_failure: failure }, before) => {
      if (!failure || failure === before?.draft_failure) return;
      toast.fail(`Save your work, since no copy of it can be kept: ${failure}`);
    });
    element("drafts-later").addEventListener("click", () => (element("drafts").hidden = true));
    this.#offer();
  }

  async #offer() {
    try {
      const drafts = await server.drafts();
      element("draft-list").replaceChildren(...drafts.map((draft) => this.#rowOf(draft)));
      element("drafts").hidden = drafts.length === 0;
    } catch (error) {
      this.#toast.fail(error);
    }
  }

  /** @param {server.Draft} draft */
  #rowOf({ id, name, seconds_old: seconds }) {
    const [restore, discard] = ["Restore", "Discard"].map((text) => textElement("button", text));
    const choose = (/** @type {string} */ route) =>
      this.#session.send(route, { id, name }).then(() => this.#offer());
    restore.className = "primary";
    restore.addEventListener("click", () => choose("restore"));
    // Nothing brings it back, so it takes a second click that is not half of a double one.
    discard.addEventListener("click", ({ detail }) => {
      if (discard.classList.contains("error") && detail < 2) return choose("discard");
      return Object.assign(discard, { className: "error", textContent: "Discard for good" });
    });
    const row = document.createElement("li");
    row.append(textElement("span", `${name}, ${formatAge(seconds)}`), restore, discard);
    return row;
  }
}
