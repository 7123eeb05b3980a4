// Keeps edits in the browser until the server has saved them.

/** @import {Form, Overview} from "./api.js" */
/** @typedef {{revision: string, form: Form}} Draft the revision is the one that was edited */

/** @param {Form} form */
function essence(form) {
  const notes = form.notes.map((note) => [note.text, note.kinds.toSorted(), note.sigs.toSorted(), note.urgent]);
  return JSON.stringify([form.hidden, notes]);
}

/** @type {(a: Form, b: Form) => boolean} */
export const isSameForm = (a, b) => essence(a) === essence(b);

export class Drafts {
  /** @type {Map<number, Draft>} */
  #drafts = new Map();
  #prefix;
  /** False once the browser has refused to store a draft, which then lasts only as long as the tab. */
  areStored = true;

  /** @param {Overview} overview */
  constructor(overview) {
    this.#prefix = `relnotes-draft-1 ${overview.repository.name} ${overview.maps} #`;
    this.#withStorage(() => {
      for (const [key, value] of Object.entries(localStorage)) {
        if (key.startsWith(this.#prefix)) this.#drafts.set(Number(key.slice(this.#prefix.length)), JSON.parse(value));
      }
    });
  }

  /** @param {() => void} use */
  #withStorage(use) {
    try {
      use();
    } catch {
      this.areStored = false;
    }
  }

  /** @param {number} number */
  get(number) {
    return this.#drafts.get(number);
  }

  numbers() {
    return [...this.#drafts.keys()];
  }

  /**
   * @param {number} number
   * @param {Draft} draft
   */
  set(number, draft) {
    this.#drafts.set(number, structuredClone(draft));
    this.#withStorage(() => localStorage.setItem(this.#prefix + number, JSON.stringify(draft)));
  }

  /** @param {number} number */
  delete(number) {
    const own = JSON.stringify(this.#drafts.get(number));
    this.#drafts.delete(number);
    this.#withStorage(() => {
      // Another tab may have stored its own draft since.
      if (localStorage.getItem(this.#prefix + number) === own) localStorage.removeItem(this.#prefix + number);
    });
  }
}
