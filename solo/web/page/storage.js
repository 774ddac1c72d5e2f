// The saves file, kept in IndexedDB in blocks, so that an answer writes only what it changed.

const BLOCK = 16384;
const STORE = "saves";

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBTransaction} transaction */
function committed(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/** The blocks of `now` that differ. SQLite's pages keep sizes to whole words. @param {Bytes} was @param {Bytes} now */
function changedBlocks(was, now) {
  const [old, fresh] = [was, now].map(({ buffer }) => new Int32Array(buffer));
  const [changed, words] = [/** @type {number[]} */ ([]), BLOCK / 4];
  for (let at = 0; at < fresh.length; at++) {
    if (old[at] === fresh[at]) continue;
    const block = Math.floor(at / words);
    changed.push(block);
    at = (block + 1) * words - 1;
  }
  return changed;
}

export class Shelf {
  /** The file as this tab last read or wrote it, and the mark that it had then. */
  #file = new Uint8Array();
  #mark = "";

  /** @param {IDBDatabase} database @param {string} home */
  constructor(database, home) {
    this.database = database;
    this.home = home;
  }

  /**
   * A game is known again by its id with its title and author, or else with its address. So a new
   * version may move or be retitled, while another game that has the same id is kept apart.
   * @param {Name} name
   */
  static async open({ id, title, author }) {
    const opening = indexedDB.open("solo-fiction", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const database = await result(opening);
    const keys = [["named", id, title, author]];
    if (location.protocol !== "about:") keys.push(["at", id, location.pathname + location.search]);
    const store = database.transaction(STORE, "readwrite").objectStore(STORE);
    const known = await Promise.all(keys.map((key) => result(store.get(key))));
    const home = known.find(Boolean) ?? JSON.stringify(keys[0]);
    // If storage is full this fails, and what is there can still be read.
    for (const [at, key] of keys.entries()) if (known[at] !== home) store.put(home, key);
    return new Shelf(database, home);
  }

  /** Where other pages with this id keep their games. One may be an older version. @param {Name} name */
  async namesakes({ id }) {
    const store = this.database.transaction(STORE).objectStore(STORE);
    const homes = await result(store.getAll(IDBKeyRange.bound(["named", id], ["named", id, []])));
    return [...new Set(homes)]
      .filter((home) => home !== this.home)
      .map((home) => {
        const [, , title, author] = JSON.parse(home);
        return { title, author, shelf: new Shelf(this.database, home) };
      });
  }

  /** Somewhere else to save, so that a file which cannot be opened is left as it is. */
  spare() {
    return new Shelf(this.database, `${this.home} spare`);
  }

  async read() {
    const store = this.database.transaction(STORE).objectStore(STORE);
    const [head, blocks] = await Promise.all([
      result(store.get(["head", this.home])),
      result(store.getAll(IDBKeyRange.bound([this.home, 0], [this.home, Infinity]))),
    ]);
    const whole = new Blob(blocks).slice(0, head?.size ?? 0);
    this.#file = new Uint8Array(await whole.arrayBuffer());
    this.#mark = head?.mark ?? "";
    return this.#file;
  }

  /**
   * All or nothing. Gives false, and writes nothing, if another tab has written since this one read.
   * @param {Bytes} file
   */
  async write(file) {
    let changed = changedBlocks(this.#file, file);
    if (!changed.length) return true;
    const transaction = this.database.transaction(STORE, "readwrite", { durability: "strict" });
    const store = transaction.objectStore(STORE);
    const head = await result(store.get(["head", this.home]));
    if (head && head.mark !== this.#mark) return false;
    if (!head) changed = changedBlocks(new Uint8Array(), file);
    const mark = crypto.getRandomValues(new Uint32Array(4)).join();
    try {
      for (const at of changed)
        store.put(file.slice(at * BLOCK, (at + 1) * BLOCK), [this.home, at]);
      store.put({ mark, size: file.length }, ["head", this.home]);
    } catch (error) {
      transaction.abort();
      throw error;
    }
    await committed(transaction);
    [this.#file, this.#mark] = [file, mark];
    return true;
  }
}
