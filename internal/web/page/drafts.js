// Keeps edits in the browser until the server has saved them. Each tab has its own, and takes over those of tabs that have gone.

/** @import {Form, Item, Overview} from "./api.js" */
/** @import {Tab} from "./tabs.js" */
/** @typedef {{revision: string, base: Form, form: Form}} Draft the revision and base are those that the typing began from */

/** @type {(item: Item, form: Form) => Draft} */
export const draftOf = (item, form) => ({ revision: item.revision, base: item.form, form });

export class Drafts {
  /** @type {Map<number, Draft>} */
  #drafts = new Map();
  #prefix;
  #tab;
  /** False once the browser has refused to store a draft, which then lasts only as long as the tab. */
  areStored = true;

  /**
   * @param {Overview} overview
   * @param {Tab} tab
   */
  constructor(overview, tab) {
    this.#prefix = `relnotes-draft-2 ${JSON.stringify([overview.repository.name.toLowerCase(), overview.maps_path])} `;
    this.#tab = tab;
    this.#withStorage(() => this.#takeOver(new Set(overview.items.map((item) => item.number))));
  }

  /**
   * A second draft of one pull request stays where it is, for a later load to find.
   * @param {Set<number>} inRelease
   */
  #takeOver(inRelease) {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
    const stored = keys.map((key) => {
      const [owner, number] = key.slice(this.#prefix.length).split(" #");
      return { key, owner, number: Number(number) };
    });
    const own = stored.filter(({ owner }) => owner === this.#tab.formerId);
    const abandoned = stored.filter(({ owner }) => !this.#tab.isAtWork(owner));
    for (const { key, number } of [...own, ...abandoned]) {
      const text = localStorage.getItem(key);
      if (text === null || this.#drafts.has(number) || !inRelease.has(number)) continue;
      this.set(number, JSON.parse(text));
      if (this.areStored) localStorage.removeItem(key);
    }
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
  #key(number) {
    return `${this.#prefix}${this.#tab.id} #${number}`;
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
    this.#withStorage(() => localStorage.setItem(this.#key(number), JSON.stringify(draft)));
  }

  /** @param {number} number */
  delete(number) {
    this.#drafts.delete(number);
    this.#withStorage(() => localStorage.removeItem(this.#key(number)));
  }
}
