// The engine and its saves. No reply is given out until it is stored, or the player is warned.

import { Shelf } from "./storage.js";

const DOWNLOAD = "You can still play. To keep your game, download it from Saves before you leave.";
const REFUSED = `This browser will not let the page save. ${DOWNLOAD}`;
const FULL = `Your last move was not saved: the browser's storage is full or shut. ${DOWNLOAD}`;
const PARTED = `Another tab has saved over moves that this one could not. ${DOWNLOAD}`;
const UNOPENED =
  "Your earlier games could not be opened, and are left as they are. This one is saved apart.";
const OVERTAKEN =
  "Another tab has played on, so that was not taken. This is where the game stands.";

/** The engine could not do as it was asked. */
class Failure extends Error {}

export class Game {
  /** Whether closing the tab would lose a move. */
  isAtRisk = false;
  /** @type {Awaited<ReturnType<Shelf["namesakes"]>>} */
  namesakes = [];
  /** @type {Shelf | null} */
  #shelf = null;
  #unsaved = false;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /** @param {Contents} contents @param {(warning: string) => void} warn */
  constructor(contents, warn) {
    this.contents = contents;
    this.warn = warn;
    this.worker = new Worker(contents.worker, { type: "module" });
  }

  /** @param {string} payload @returns {Promise<Reply>} */
  async start(payload) {
    const opening = Shelf.open(this.contents.name);
    opening.catch(() => {}); // told below, once the engine has started
    await this.#call("start", payload);
    try {
      return await this.#resume(await opening);
    } catch {
      this.#shelf = null;
      const { answer } = await this.#call("open", "", new Uint8Array());
      this.warn(REFUSED);
      return answer;
    }
  }

  /** Go on from a copy of a namesake's games. @param {Shelf} other @returns {Promise<Reply>} */
  async bringOver(other) {
    try {
      return await this.ask("open", "", await other.read());
    } catch (error) {
      if (this.#shelf) await this.#catchUp(this.#shelf);
      throw error;
    }
  }

  /** One request at a time. @param {string} verb @param {Bytes} [file] */
  ask(verb, text = "", file = undefined) {
    const asked = this.#last.then(async () => {
      const { answer, saves } = await this.#call(verb, text, file);
      const isTaken = !this.#shelf || (await this.#store(this.#shelf, saves));
      this.isAtRisk = verb !== "export" && (this.#unsaved || !this.#shelf);
      if (isTaken || !this.#shelf) return answer;
      return { ...(await this.#catchUp(this.#shelf)), error: OVERTAKEN, overtaken: true };
    });
    this.#last = asked.catch(() => {});
    return asked;
  }

  /** @param {Shelf} shelf */
  async #resume(shelf) {
    this.namesakes = await shelf.namesakes(this.contents.name);
    return this.#catchUp(shelf).catch((error) => {
      if (!(error instanceof Failure)) throw error;
      this.warn(UNOPENED);
      return this.#catchUp(shelf.spare());
    });
  }

  /** @param {Shelf} shelf */
  async #catchUp(shelf) {
    this.#shelf = shelf;
    for (;;) {
      const { answer, saves } = await this.#call("open", "", await shelf.read());
      if (await this.#store(shelf, saves)) return answer;
    }
  }

  /** False if this tab is behind another. @param {Shelf} shelf @param {Bytes} saves */
  async #store(shelf, saves) {
    try {
      const written = await shelf.write(saves);
      if (!this.#unsaved) return written;
      // Catching up would throw away moves that exist nowhere else.
      if (!written) this.#shelf = null;
      this.#unsaved = false;
      this.warn(written ? "" : PARTED);
    } catch {
      this.#unsaved = true;
      this.warn(FULL);
    }
    return true;
  }

  /** @param {string} verb @param {string} text @param {Bytes} [file] */
  async #call(verb, text, file) {
    const { port1, port2 } = new MessageChannel();
    const index = verb === "start" ? this.contents.files : [];
    /** @type {{json: string, saves: Bytes}} */
    const { json, saves } = await new Promise((resolve, reject) => {
      port1.onmessage = ({ data }) => resolve(data);
      this.worker.onerror = ({ message }) => reject(new Error(message ?? "No worker could start."));
      this.worker.postMessage({ verb, text, file, index }, [port2]);
    });
    port1.close();
    const answer = JSON.parse(json);
    if (answer.failure) throw new Failure(answer.failure);
    return { answer, saves };
  }
}
