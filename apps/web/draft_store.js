// Unsaved work in the browser's own database, which outlasts a reload.

/** @typedef {{id: string, name: string, time: number, text: Uint8Array}} StoredDraft */

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class DraftStore {
  /** Why the last change was not stored; empty if it was. */
  failure = "";
  #tab = Math.random().toString(36).slice(2);
  /** @type {Promise<unknown>} */
  #lastChange = Promise.resolve();
  #database = (async () => {
    const request = indexedDB.open("swarlife");
    request.onupgradeneeded = () => request.result.createObjectStore("drafts", { keyPath: "id" });
    return resultOf(request);
  })();

  /** @returns {Promise<StoredDraft[]>} Newest first; none where the browser allows no storage. */
  async all() {
    try {
      const store = (await this.#database).transaction("drafts").objectStore("drafts");
      return (await resultOf(store.getAll())).sort((a, b) => b.time - a.time);
    } catch {
      return [];
    }
  }

  /** @param {{key: string, name: string, text: Uint8Array}} draft The key is unique in this tab. */
  keep({ key, name, text }) {
    this.#change((store) => store.put({ id: `${this.#tab}-${key}`, name, time: Date.now(), text }));
  }

  /** @param {string} key */
  drop(key) {
    this.#change((store) => store.delete(`${this.#tab}-${key}`));
  }

  /** @param {string} id Of another tab. It stays if its restored copy could not be stored. */
  discard(id) {
    this.#change((store) => this.failure || store.delete(id));
  }

  /** @param {(store: IDBObjectStore) => unknown} change */
  #change(change) {
    const commit = async () => {
      const transaction = (await this.#database).transaction("drafts", "readwrite");
      change(transaction.objectStore("drafts"));
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      this.failure = "";
    };
    this.#lastChange = this.#lastChange
      .then(commit)
      .catch(() => (this.failure = "the browser would not store it"));
  }
}
