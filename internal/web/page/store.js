// What the page knows of the release. Saves go to the server in the background, one at a time and in order.

/** @import {Detail, Form, Item, Overview, Saved, State, Step} from "./api.js" */
/** @import {Tab} from "./tabs.js" */
import * as api from "./api.js";
import { Drafts, draftOf } from "./drafts.js";
import { isSameForm } from "./forms.js";

/** Fires "change" when an item or a save changes, and "overview" when the whole release was read again. */
export class Store extends EventTarget {
  /** @type {Map<number, Item>} in the document's order */
  items = new Map();
  /** @type {Map<number, State>} the state that each save under way should lead to */
  pending = new Map();
  /** @type {Map<number, string>} why each failed save failed */
  failures = new Map();
  /** @type {Set<number>} */
  #undoing = new Set();
  /** @type {Map<number, Promise<Detail>>} */
  #details = new Map();
  /** @type {Promise<unknown>} */
  #lastJob = Promise.resolve();

  /**
   * @param {Overview} overview
   * @param {Tab} tab
   */
  constructor(overview, tab) {
    super();
    this.overview = overview;
    this.drafts = new Drafts(overview, tab);
    this.#takeOverview(overview);
  }

  /** @param {Overview} overview */
  #takeOverview(overview) {
    this.overview = overview;
    this.items = new Map(overview.items.map((item) => [item.number, item]));
    this.#details.clear();
    this.dispatchEvent(new Event("overview"));
  }

  changed() {
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @template T
   * @param {() => Promise<T>} job
   */
  #inTurn(job) {
    const result = this.#lastJob.then(job);
    this.#lastJob = result.catch(() => {});
    return result;
  }

  /** @param {Item} item */
  stateOf(item) {
    return this.pending.get(item.number) ?? item.state;
  }

  /** @param {Item} item */
  isLeft(item) {
    return ["new", "changed"].includes(this.stateOf(item));
  }

  /** @param {number} number */
  isUnsaved(number) {
    return !this.pending.has(number) && (this.failures.has(number) || this.drafts.get(number) !== undefined);
  }

  /** @param {number} number */
  isBeingWritten(number) {
    return this.pending.has(number) || this.#undoing.has(number);
  }

  isWriting() {
    return this.pending.size > 0 || this.#undoing.size > 0;
  }

  unsaved() {
    return [...this.items.keys()].filter((number) => this.isUnsaved(number));
  }

  reload() {
    return this.#inTurn(async () => this.#takeOverview(await api.overview()));
  }

  /**
   * Never gives one from before a save or a reload.
   * @param {number} number
   * @returns {Promise<Detail>}
   */
  async detail(number) {
    while (this.isBeingWritten(number)) await this.#lastJob;
    const asked = this.#details.get(number) ?? api.detail(number);
    this.#details.set(number, asked);
    asked.catch(() => this.#details.delete(number));
    const detail = await asked;
    return this.#details.get(number) === asked ? detail : this.detail(number);
  }

  /** @param {Saved} saved */
  #takeSaved(saved) {
    for (const item of saved.items) {
      this.items.set(item.number, item);
      this.#details.delete(item.number);
    }
    for (const { number } of saved.refused) this.#details.delete(number);
  }

  /**
   * Never rejects: what was not saved is put in failures, and keeps its draft.
   * @param {Step[]} steps
   * @returns {Promise<string>} the token that undoes it, or "" if nothing was saved
   */
  save(steps) {
    for (const { number, action } of steps) {
      this.pending.set(number, action === "drop" || action === "reopen" ? "new" : "done");
      this.failures.delete(number);
    }
    this.changed();
    return this.#inTurn(async () => {
      const saved = await api.save(steps).catch((error) => refusal(steps, api.messageOf(error)));
      this.#takeSaved(saved);
      for (const { number, conflict, error } of saved.refused) {
        this.failures.set(number, conflict ? "it has changed since you saw it" : error);
      }
      for (const { number, form } of steps) {
        this.pending.delete(number);
        if (form && !this.failures.has(number)) this.#settleDraft(number, form);
      }
      this.changed();
      return saved.undo;
    });
  }

  /**
   * What was typed while the save was under way stays, as an edit of what was saved.
   * @param {number} number
   * @param {Form} saved
   */
  #settleDraft(number, saved) {
    const draft = this.drafts.get(number);
    const item = this.items.get(number);
    if (draft && item && !isSameForm(draft.form, saved)) this.drafts.set(number, draftOf(item, draft.form));
    else this.drafts.delete(number);
  }

  /**
   * @param {Promise<string>} token from save
   * @param {number} number of the pull request that is shown meanwhile
   */
  undo(token, number) {
    this.#undoing.add(number);
    return this.#inTurn(async () => {
      try {
        if ((await token) === "") throw new Error("it was never saved");
        const saved = await api.undo(await token);
        this.#takeSaved(saved);
        if (saved.refused.length > 0) throw new Error(saved.refused.map((refused) => refused.error).join("; "));
      } finally {
        this.#undoing.delete(number);
        this.changed();
      }
    });
  }
}

/** @type {(steps: Step[], error: string) => Saved} */
function refusal(steps, error) {
  return { items: [], undo: "", refused: steps.map(({ number }) => ({ number, conflict: false, error })) };
}
