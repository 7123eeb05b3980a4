// Joins the queue and the note: moving about, saving and undoing.

/** @import {Action, Detail, Form, Item, Step} from "./api.js" */
/** @import {Store} from "./store.js" */
import * as api from "./api.js";
import { offerSuggestions } from "./bulk.js";
import { counted, find, say } from "./dom.js";
import { drawAlerts, drawProgress, drawRelease, drawRest } from "./frame.js";
import { Pane } from "./pane.js";
import { Queue } from "./queue.js";
import { hasSuggestion, itemsInView, offerChoices, setView, showsOnlyWhatIsLeft, writeAddress } from "./view.js";

/** Notes loaded ahead, so that the next is there while the server is busy saving the last. */
const readAhead = 4;

export class Desk {
  /** @type {{what: string, number: number, run: () => Promise<void> | void}[]} */
  undos = [];
  isRefreshing = false;
  #trouble = "";

  /** @param {Store} store */
  constructor(store) {
    this.store = store;
    this.pane = new Pane(store);
    this.queue = new Queue(store, (number) => {
      this.showQueue(false);
      this.open(number);
    });
  }

  draw() {
    const inView = this.queue.items();
    const isResting = this.queue.current === undefined;
    this.queue.draw();
    drawProgress(this.store, inView);
    drawAlerts(this.store, this.#trouble);
    find("#rest").hidden = !isResting;
    find("#note-actions").hidden = isResting;
    find("#accept-label").textContent = this.pane.isEdited() ? "Save and accept" : "Accept";
    if (isResting) drawRest(this.store, inView);
  }

  /** @param {boolean} isShown matters on a narrow screen, which has room for the queue or the note */
  showQueue(isShown) {
    document.body.classList.toggle("browsing", isShown);
    find("#queue-toggle").ariaExpanded = String(isShown);
  }

  /** @param {number | undefined} number */
  open(number) {
    this.#trouble = "";
    this.queue.select(number);
    writeAddress(number);
    this.pane.open(number);
    this.store.changed();
    for (const item of new Set([...this.#following().slice(0, readAhead), ...this.#waiting().slice(0, readAhead)])) {
      this.store.detail(item.number).catch(() => {}); // opening it will try again, and tell
    }
  }

  /**
   * Fills the queue afresh, and opens its first note or the given one.
   * @param {number} [number] is shown even if the view leaves it out
   */
  narrow(number) {
    const isKnown = number !== undefined && this.store.items.has(number);
    if (number !== undefined && !isKnown) say(`#${number} is not in this release.`);
    const items = itemsInView(this.store, isKnown ? [number] : []);
    this.queue.fill(items);
    this.open(isKnown ? number : items[0]?.number);
  }

  /** @param {number} number */
  goTo(number) {
    if (this.queue.items().some((item) => item.number === number)) this.open(number);
    else this.narrow(number);
  }

  clearView() {
    setView(new URLSearchParams());
    this.narrow();
  }

  /** Follows a release that was read again. Rows that are there stay, and those that now match join them. */
  takeOverview() {
    drawRelease(this.store.overview);
    offerChoices(this.store);
    const { current } = this.queue;
    this.queue.fill(itemsInView(this.store, this.queue.items().map((item) => item.number)));
    if (current === undefined || !this.store.items.has(current)) this.open(this.#waiting()[0]?.number);
    else this.pane.update();
    this.store.changed();
  }

  /** The queue after the current note, and then from its start. */
  #following() {
    const items = this.queue.items();
    const at = items.findIndex((item) => item.number === this.queue.current);
    return [...items.slice(at + 1), ...items.slice(0, Math.max(at, 0))];
  }

  #waiting() {
    return this.#following().filter((item) => this.store.isLeft(item));
  }

  /** @param {1 | -1} direction */
  step(direction) {
    const items = this.queue.items();
    const at = items.findIndex((item) => item.number === this.queue.current);
    const neighbour = at < 0 ? items.at(direction > 0 ? 0 : -1) : items[at + direction];
    if (neighbour) this.open(neighbour.number);
  }

  /**
   * @param {Step[]} steps
   * @param {string} what
   */
  async #save(steps, what) {
    const token = this.store.save(steps);
    const { number, form } = steps[0];
    const run = async () => {
      await this.store.undo(token);
      if (form) this.#restoreDraft(number, form);
    };
    const undo = { what, number, run };
    this.undos.push(undo);
    say(`${what}.`);
    if ((await token) === "") this.undos = this.undos.filter((other) => other !== undo);
    if (steps.some((step) => this.store.failures.has(step.number))) say("");
    offerChoices(this.store);
    if (this.queue.current === undefined) this.open(this.#waiting()[0]?.number);
    else await this.pane.update();
  }

  /**
   * Gives back what a person had typed, unless they have typed more since.
   * @param {number} number
   * @param {Form} form
   */
  #restoreDraft(number, form) {
    const { drafts, items } = this.store;
    const item = items.get(number);
    if (item && !drafts.get(number)) drafts.set(number, { revision: item.revision, form });
  }

  /** @param {Detail} detail */
  accept(detail) {
    const { item } = detail;
    const step = this.pane.acceptance(detail);
    const wasLeft = this.store.isLeft(item);
    // Someone who looks through notes that need nothing wants the next of those, not the next that is left.
    const next = wasLeft ? this.#waiting()[0] : this.#below(item) ?? this.#waiting()[0];
    if (step.form) this.#save([step], `Corrected #${item.number}`);
    else if (wasLeft) this.#save([step], `Accepted #${item.number}`);
    else this.store.failures.delete(item.number);
    this.open(next?.number);
  }

  /** @param {Item} item */
  #below(item) {
    const items = this.queue.items();
    return items.at(items.findIndex((other) => other.number === item.number) + 1);
  }

  /**
   * @param {Detail} detail
   * @param {Action} action that leaves the note open
   * @param {string} what
   */
  change({ item: { number, revision } }, action, what) {
    this.#save([{ number, revision, action }], `${what} #${number}`);
    this.open(number);
  }

  /** @param {Detail} detail */
  discard({ item: { number } }) {
    const { drafts, failures } = this.store;
    const draft = drafts.get(number);
    const what = `Discarded the edits to #${number}`;
    if (draft) {
      const run = () => {
        if (drafts.get(number)) throw new Error(`#${number} has newer edits`);
        drafts.set(number, draft);
      };
      this.undos.push({ what, number, run });
    }
    drafts.delete(number);
    failures.delete(number);
    say(`${what}.`);
    this.open(number);
  }

  async undo() {
    const last = this.undos.pop();
    if (!last) return;
    try {
      await last.run();
      say(`Undone: ${last.what}.`);
      this.goTo(last.number);
    } catch (error) {
      if (api.connection.isLost) this.undos.push(last);
      this.#complain("Could not undo", error);
    }
  }

  /** The items in the queue whose suggestion can be taken without overwriting an edit. */
  suggestible() {
    const { drafts, pending } = this.store;
    const items = this.queue.items().filter((item) => hasSuggestion(item) && !drafts.get(item.number));
    const left = items.filter((item) => this.store.isLeft(item));
    // A note that was accepted without its suggestion is offered only in a view of finished ones.
    return showsOnlyWhatIsLeft() ? left : items.filter((item) => !pending.has(item.number));
  }

  suggestAll() {
    offerSuggestions(this.suggestible(), (items) => {
      /** @type {Step[]} */
      const steps = items.map(({ number, revision }) => ({ number, revision, action: "suggest" }));
      this.#save(steps, `Took ${counted(steps.length, "suggestion")}`);
      this.open(this.queue.items().find((item) => this.store.isLeft(item))?.number);
    });
  }

  async refresh() {
    this.isRefreshing = true;
    this.#trouble = "";
    say("Reading GitHub…");
    this.store.changed();
    const before = this.store.items;
    try {
      await this.store.reload(api.refresh);
      const news = [...this.store.items.values()].filter((item) => item.revision !== before.get(item.number)?.revision);
      say(`Read GitHub again: ${counted(news.length, "pull request")} new or changed.`);
    } catch (error) {
      this.#complain("Could not read GitHub", error);
    }
    this.isRefreshing = false;
    this.store.changed();
  }

  /** Picks up what an editor, git or another tab did to the maps. */
  async reread() {
    try {
      await this.store.reload(api.overview);
    } catch (error) {
      if (!api.connection.isLost) this.#complain("Could not read the maps", error);
    }
  }

  /**
   * @param {string} what
   * @param {unknown} error
   */
  #complain(what, error) {
    this.#trouble = `${what}: ${api.messageOf(error)}.`;
    say("");
    this.store.changed();
  }
}
