// The current note: loads it, keeps its draft, and previews what is typed.

/** @import {Detail, Form, Preview, Step} from "./api.js" */
/** @import {Store} from "./store.js" */
import * as api from "./api.js";
import { find, say } from "./dom.js";
import { isSameForm } from "./drafts.js";
import { Editor } from "./editor.js";
import { drawConflict, drawContext, drawHead, drawNoPreview, drawPreview } from "./sections.js";

/** In milliseconds. A preview waits this long for the next letter. */
const typingPause = 80;

const article = find("#note");

export class Pane {
  /** @type {Detail | undefined} what is on show; undefined while a note loads, so that none is accepted unseen */
  detail;
  /** @type {number | undefined} */
  #number;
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
    this.#number = number;
    this.detail = undefined;
    const item = number === undefined ? undefined : this.#store.items.get(number);
    if (article.contains(document.activeElement)) article.focus({ preventScroll: true });
    article.hidden = !item;
    article.ariaBusy = "true";
    if (!item) return;
    drawHead(item);
    article.scrollTop = 0;
    find("#announcement").textContent = `${item.number}: ${item.notes[0]?.text ?? item.title}`;
    await this.update();
  }

  /** Shows the note as the server now has it. What is being typed stays. */
  async update() {
    const number = this.#number;
    if (number === undefined) return;
    try {
      const detail = await this.#store.detail(number);
      if (number === this.#number && detail !== this.detail) this.#show(detail);
    } catch (error) {
      say(`Could not load #${number}: ${api.messageOf(error)}.`);
    }
  }

  /** @param {Detail} detail */
  #show(detail) {
    const { number } = detail.item;
    const { drafts } = this.#store;
    const wasOpen = this.detail !== undefined;
    this.detail = detail;
    this.#store.items.set(number, detail.item);
    const form = drafts.get(number)?.form ?? detail.form;
    if (isSameForm(form, detail.form)) drafts.delete(number);

    article.ariaBusy = "false";
    find("#editor").hidden = !detail.editable && !drafts.get(number);
    drawHead(detail.item);
    drawContext(detail);
    if (!wasOpen || !isSameForm(form, this.editor.form)) this.editor.show(form);
    this.#drawSavedPreview(detail);
    this.#drawDraft(detail);
    this.#store.changed();
  }

  #edited() {
    if (!this.detail) return;
    const { number, revision } = this.detail.item;
    const { drafts } = this.#store;
    const { form } = this.editor;
    if (isSameForm(form, this.detail.form)) {
      drafts.delete(number);
      this.#drawSavedPreview(this.detail);
    } else {
      drafts.set(number, { revision: drafts.get(number)?.revision ?? revision, form });
    }
    this.#drawDraft(this.detail);
    this.#store.changed();
  }

  /** @param {Detail} detail */
  #drawSavedPreview({ entries, item, form }) {
    const suggestions = form.notes.map((note) => note.suggestion ?? "");
    this.#drawPreview({ entries, reason: item.reason, findings: item.findings, suggestions }, form);
  }

  /**
   * @param {Preview} preview
   * @param {Form} form
   */
  #drawPreview(preview, form) {
    this.#previewed = { form, preview };
    drawPreview(preview, form);
  }

  /** @param {Detail} detail */
  #drawDraft(detail) {
    const draft = this.#store.drafts.get(detail.item.number);
    const isConflict = draft !== undefined && draft.revision !== detail.item.revision;
    find("#conflict").hidden = !isConflict;
    if (isConflict) drawConflict(detail.form, draft.form);
    if (draft) this.#previewing ??= this.#previewDraft();
  }

  /** Asks for one preview at a time, until the one on show is that of the editor. */
  async #previewDraft() {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, typingPause));
      const { detail } = this;
      if (!detail || this.#isPreviewCurrent()) break;
      const form = structuredClone(this.editor.form);
      const preview = await api.preview(detail.item.number, form).catch(api.messageOf);
      if (detail !== this.detail || !this.isEdited()) continue;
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
    return this.detail !== undefined && !isSameForm(this.editor.form, this.detail.form);
  }

  isLoading() {
    return this.#number !== undefined && this.detail === undefined;
  }

  async takeSuggestion() {
    const { detail } = this;
    // With no preview under way nothing is awaited, so that the next key finds the suggestion taken.
    if (this.#previewing && !this.#isPreviewCurrent()) await this.#previewing;
    if (detail !== this.detail) return false;
    const previewed = this.#previewed;
    // A suggestion for a text that has been edited since would wipe out the edit.
    const texts = this.editor.form.notes.map((note, i) =>
      note.text === previewed?.form.notes[i]?.text ? (previewed.preview.suggestions[i] ?? "") : "",
    );
    if (!texts.some(Boolean)) return false;
    this.editor.replaceTexts(texts);
    return true;
  }

  /**
   * The step that accepts what is on show.
   * @param {Detail} detail
   * @returns {Step}
   */
  acceptance({ item: { number, revision } }) {
    if (!this.isEdited()) return { number, revision, action: "accept" };
    return { number, revision, action: "correct", form: structuredClone(this.editor.form) };
  }
}
