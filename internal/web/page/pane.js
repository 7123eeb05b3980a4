// The current note: loads it, keeps its draft, and previews what is typed.
// The editor is filled at once from the queue's item, so no key has to wait for the server.

/** @import {Detail, Form, Item, Preview, Step} from "./api.js" */
/** @import {Store} from "./store.js" */
import * as api from "./api.js";
import { drawConflict, revealConflict } from "./conflict.js";
import { find, say } from "./dom.js";
import { draftOf } from "./drafts.js";
import { Editor } from "./editor.js";
import { isSameForm, mergeForms } from "./forms.js";
import { drawContext, drawHead, drawNoPreview, drawPreview, drawWritten } from "./sections.js";

/** In milliseconds. A preview waits this long for the next letter. */
const typingPause = 80;

const article = find("#note");

export class Pane {
  /** @type {Item | undefined} what is on show */
  item;
  /** @type {Detail | undefined} undefined while it loads */
  #detail;
  #isTakingSuggestion = false;
  /** @type {{form: Form, preview: Preview} | undefined} */
  #previewed;
  /** @type {Promise<void> | undefined} */
  #previewing;
  #store;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    this.editor = new Editor(store, () => this.#edited());
  }

  /** @param {number | undefined} number */
  async open(number) {
    const item = number === undefined ? undefined : this.#store.items.get(number);
    this.item = item;
    this.#detail = undefined;
    if (article.contains(document.activeElement)) article.focus({ preventScroll: true });
    article.hidden = !item;
    if (!item) {
      this.#store.changed();
      return;
    }
    find("#editor").hidden = false; // a hidden text cannot be measured
    this.editor.show(this.#draft()?.form ?? item.form);
    this.#show(item);
    article.scrollTop = 0;
    find("#announcement").textContent = `${item.number}: ${item.notes[0]?.text ?? item.title}`;
    await this.update();
  }

  /** Shows the note as the server now has it. What is being typed stays. */
  async update() {
    if (!this.item) return;
    const { number } = this.item;
    const latest = this.#store.items.get(number);
    if (latest && latest !== this.item) this.#show(latest);
    try {
      const detail = await this.#store.detail(number);
      if (number !== this.item?.number || detail === this.#detail) return;
      this.#detail = detail;
      this.#store.items.set(number, detail.item);
      drawContext(detail);
      this.#show(detail.item);
    } catch (error) {
      say(`Could not load #${number}: ${api.messageOf(error)}.`);
    }
  }

  /** @param {Item} item */
  #show(item) {
    const { drafts } = this.#store;
    const isRevised = item.revision !== this.item?.revision;
    this.item = item;
    if (item.revision !== this.#detail?.item.revision) this.#detail = undefined;
    article.ariaBusy = String(this.#detail === undefined);
    const form = this.#draft()?.form ?? item.form;
    if (this.#isSaved(item, form)) drafts.delete(item.number);

    find("#editor").hidden = !item.editable && !this.#draft();
    drawHead(item);
    if (!isSameForm(form, this.editor.form)) this.editor.replace(form);
    this.#drawSavedPreview(item);
    this.#drawDraft(item);
    if (isRevised && this.hasConflict()) revealConflict();
    this.#store.changed();
  }

  #draft() {
    return this.item && this.#store.drafts.get(this.item.number);
  }

  /**
   * While a save is under way the item is about to change, so a return to its form is an edit too.
   * @param {Item} item
   * @param {Form} form
   */
  #isSaved(item, form) {
    const isOvertaken = this.#store.pending.has(item.number) && this.#draft() !== undefined;
    return isSameForm(form, item.form) && !isOvertaken;
  }

  #edited() {
    const { item } = this;
    if (!item) return;
    const { drafts } = this.#store;
    const { form } = this.editor;
    if (this.#isSaved(item, form)) {
      drafts.delete(item.number);
      this.#drawSavedPreview(item);
    } else {
      drafts.set(item.number, { ...(this.#draft() ?? draftOf(item, form)), form });
    }
    this.#drawDraft(item);
    this.#store.changed();
  }

  /** @param {Item} item */
  #drawSavedPreview({ reason, findings, form }) {
    const entries = this.#detail?.entries ?? [];
    const suggestions = form.notes.map((note) => note.suggestion ?? "");
    this.#drawPreview({ entries, reason, findings, suggestions, urgent_by_text: [] }, form);
  }

  /**
   * @param {Preview} preview
   * @param {Form} form
   */
  #drawPreview(preview, form) {
    this.#previewed = { form, preview };
    drawPreview(preview, form);
    this.editor.showUrgentByText(preview.urgent_by_text);
  }

  /** @param {Item} item */
  #drawDraft(item) {
    const draft = this.#draft();
    drawConflict(this.hasConflict() ? draft : undefined, item.form);
    if (this.#detail) drawWritten(this.#detail.written, this.editor.form);
    if (draft) this.#previewing ??= this.#previewDraft();
  }

  /** Asks for one preview at a time, until the one on show is that of the editor. */
  async #previewDraft() {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, typingPause));
      const { item } = this;
      if (!item || this.#isPreviewCurrent()) break;
      const form = structuredClone(this.editor.form);
      const preview = await api.preview(item.number, form).catch(api.messageOf);
      if (item !== this.item || !this.isEdited()) continue;
      if (typeof preview !== "string") {
        this.#drawPreview(preview, form);
      } else if (isSameForm(form, this.editor.form)) {
        this.#previewed = undefined;
        drawNoPreview(preview);
        break;
      }
    }
    this.#previewing = undefined;
  }

  #isPreviewCurrent() {
    return this.#previewed !== undefined && isSameForm(this.#previewed.form, this.editor.form);
  }

  isEdited() {
    return this.#draft() !== undefined;
  }

  /** True if the note has changed since the typing began. */
  hasConflict() {
    const draft = this.#draft();
    return draft !== undefined && draft.revision !== this.item?.revision;
  }

  /** Ends a conflict: the editor gets the other version with the edits made again on it. */
  keepEdits() {
    const { item } = this;
    const draft = this.#draft();
    if (!item || !draft) return;
    this.#store.drafts.set(item.number, draftOf(item, mergeForms(draft.base, draft.form, item.form)));
    this.#show(item);
  }

  /** False while something is on its way that accepting would pass over unseen. An edit shows that the text was read. */
  isReady() {
    if (!this.item || this.#isTakingSuggestion || this.#store.isBeingWritten(this.item.number)) return false;
    return this.#detail !== undefined || this.isEdited();
  }

  async takeSuggestion() {
    const number = this.item?.number;
    // With no preview under way nothing is awaited, so that the next key finds the suggestion taken.
    if (this.#previewing && !this.#isPreviewCurrent()) {
      this.#isTakingSuggestion = true;
      await this.#previewing;
      this.#isTakingSuggestion = false;
    }
    if (number !== this.item?.number) return false;
    const previewed = this.#previewed;
    // A suggestion for a text that has been edited since would wipe out the edit.
    const texts = this.editor.form.notes.map((note, i) =>
      note.text === previewed?.form.notes[i]?.text ? (previewed.preview.suggestions[i] ?? "") : "",
    );
    if (!previewed || !texts.some(Boolean)) return false;
    this.editor.replaceTexts(texts, previewed.preview.urgent_by_text);
    return true;
  }

  /**
   * The step that accepts what is on show. An edit carries the revision that it began from.
   * @param {Item} item
   * @returns {Step}
   */
  acceptance({ number, revision }) {
    const draft = this.#draft();
    if (!draft) return { number, revision, action: "accept" };
    return { number, revision: draft.revision, action: "correct", form: draft.form };
  }
}
