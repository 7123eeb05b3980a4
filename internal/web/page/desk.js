// Joins the queue and the note: moving about, saving and undoing.

/** @import {Action, Item, Step} from "./api.js" */
/** @import {Draft} from "./drafts.js" */
/** @import {Store} from "./store.js" */
import * as api from "./api.js";
import { offerSuggestions } from "./bulk.js";
import { revealConflict } from "./conflict.js";
import { counted, find, say } from "./dom.js";
import { drawAlerts, drawProgress, drawRelease, drawRest } from "./frame.js";
import { Pane } from "./pane.js";
import { Queue } from "./queue.js";
import { bestMatch, hasSuggestion, itemsInView, offerChoices, setView, showsOnlyWhatIsLeft, writeAddress } from "./view.js";

/** Notes loaded ahead, so that the next is there while the server is busy saving the last. */
const readAhead = 4;

export class Desk {
  /** @type {{what: string, number: number, isBulk?: boolean, run: () => Promise<void> | void}[]} */
  undos = [];
  /** @type {Map<number, Draft>} what had been typed for each correction that was undone */
  undoneEdits = new Map();
  isRefreshing = false;
  #trouble = "";

  /** @param {Store} store */
  constructor(store) {
    this.store = store;
    this.pane = new Pane(store);
    this.queue = new Queue(store, (number) => {
      this.showQueue(false);
      this.open(number);
      if (!this.inviteTyping()) find("#queue").focus({ preventScroll: true });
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
    find("#accept-label").textContent = this.#acceptLabel();
    if (isResting) drawRest(this.store, inView);
  }

  #acceptLabel() {
    if (this.pane.hasConflict()) return "Show the conflict";
    return this.pane.isEdited() ? "Save and accept" : "Accept";
  }

  /**
   * Whoever asks for a pull request with no note has come to write one. Whoever only steps onto it keeps the keys.
   * @returns {boolean} whether the editor has the focus now
   */
  inviteTyping() {
    const { item, editor } = this.pane;
    if (!item?.editable || !editor.isBlank()) return false;
    editor.focus();
    return true;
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
    this.open(isKnown ? number : bestMatch(this.store, items)?.number);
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
    if (current === undefined) {
      this.open(this.#waiting()[0]?.number);
    } else if (this.store.items.has(current)) {
      this.pane.update();
    } else {
      this.open(undefined); // keys that were meant for it must not reach another
      this.#trouble = `#${current} is no longer in this release.`;
    }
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
    const draft = form && this.store.drafts.get(number);
    const run = async () => {
      await this.store.undo(token, number);
      if (draft) this.undoneEdits.set(number, draft);
    };
    const undo = { what, number, isBulk: steps.length > 1, run };
    this.undos.push(undo);
    say(`${what}.`);
    if ((await token) === "") this.undos = this.undos.filter((other) => other !== undo);
    if (steps.some((step) => this.store.failures.has(step.number))) say("");
    offerChoices(this.store);
    if (this.queue.current === undefined) this.open(this.#waiting()[0]?.number);
    else await this.pane.update();
  }

  /** @param {Item} item */
  restore({ number }) {
    const draft = this.undoneEdits.get(number);
    if (!draft) return;
    this.undoneEdits.delete(number);
    this.store.drafts.set(number, draft);
    say("Your edit is back in the editor. Press a to save.");
    this.open(number);
  }

  keepEdits() {
    if (this.pane.item) this.store.failures.delete(this.pane.item.number);
    this.pane.keepEdits();
    say("The editor has the new version with your edits. Press a to save.");
  }

  /** @param {Item} item */
  accept(item) {
    if (this.pane.hasConflict()) {
      find("#note").focus({ preventScroll: true });
      revealConflict();
      say(`Not saved: #${item.number} has changed. Keep your edits, or discard them.`);
      return;
    }
    if (!this.pane.isReady()) {
      say(`Not accepted: #${item.number} is still loading.`);
      return;
    }
    const step = this.pane.acceptance(item);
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
   * @param {Item} item
   * @param {Action} action that leaves the note open
   * @param {string} what
   */
  change({ number, revision }, action, what) {
    this.#save([{ number, revision, action }], `${what} #${number}`);
    this.open(number);
  }

  /** @param {Item} item */
  discard({ number }) {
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
      const undone = last.run();
      this.goTo(last.number); // at once: by the time that the server answers, another note may be half typed
      await undone;
      await this.pane.update();
      say(`Undone: ${last.what}.`);
    } catch (error) {
      if (api.connection.isLost) this.undos.push(last);
      this.#complain(last.isBulk ? "Could not undo all of it" : "Could not undo", error);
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
    try {
      await api.refresh();
      const before = new Map(this.store.items);
      await this.store.reload();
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
      await this.store.reload();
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
