// The form: each note's text, kinds, SIGs and urgency, and whether the pull request is hidden.

/** @import {Form, Note} from "./api.js" */
/** @import {Store} from "./store.js" */
import { element, find, findAs, keycap, tag } from "./dom.js";
import { pick } from "./picker.js";

const hiddenBox = findAs("#hidden", HTMLInputElement);

export class Editor {
  /** @type {Form} */
  form = { notes: [], hidden: false };
  /** The index of the note that the keys act on: the last one that had the focus. */
  #active = 0;
  #store;
  #onEdit;

  /**
   * @param {Store} store
   * @param {() => void} onEdit
   */
  constructor(store, onEdit) {
    this.#store = store;
    this.#onEdit = onEdit;
    hiddenBox.onchange = () => {
      this.form.hidden = hiddenBox.checked;
      onEdit();
    };
    addEventListener("resize", () => this.#texts().forEach(fitToText));
  }

  /** @param {Form} form */
  show(form) {
    this.form = structuredClone(form);
    this.#active = 0;
    this.#draw();
  }

  #draw() {
    hiddenBox.checked = this.form.hidden;
    const hadFocus = find("#fields").contains(document.activeElement);
    find("#fields").replaceChildren(...this.form.notes.map((note, i) => this.#field(note, i)));
    this.#texts().forEach(fitToText);
    if (hadFocus) find("#note").focus({ preventScroll: true });
  }

  #texts() {
    return [...find("#fields").querySelectorAll("textarea")];
  }

  /**
   * @param {Note} note
   * @param {number} index
   */
  #field(note, index) {
    const isAlone = this.form.notes.length === 1;
    const text = element("textarea", {
      value: note.text,
      rows: 2,
      ariaLabel: isAlone ? "Text of the note" : `Text of note ${index + 1}`,
      placeholder: isAlone ? "No note. Type one to publish it." : "A note that is left empty is removed.",
    });
    text.oninput = () => {
      note.text = text.value;
      fitToText(text);
      this.#onEdit();
    };
    const urgent = element("input", { type: "checkbox", checked: note.urgent, ariaKeyShortcuts: "u" });
    urgent.onchange = () => {
      note.urgent = urgent.checked;
      this.#onEdit();
    };
    const facts = element(
      "div",
      { className: "field-facts" },
      this.#listButton(note, "kinds", "Kinds", "c"),
      this.#listButton(note, "sigs", `${this.#store.overview.sig_name}s`, "g"),
      element("label", {}, urgent, "Urgent", keycap("u")),
    );
    const field = element("div", { className: "field" }, text, facts);
    field.addEventListener("focusin", () => {
      this.#active = index;
    });
    return field;
  }

  /**
   * @param {Note} note
   * @param {"kinds" | "sigs"} list
   * @param {string} title
   * @param {string} key
   */
  #listButton(note, list, title, key) {
    const button = element("button", { type: "button", className: list, ariaKeyShortcuts: key });
    const draw = () => {
      const tags = note[list].map((name) => tag(name, list === "sigs" ? "sig" : ""));
      button.replaceChildren(title, ...(tags.length > 0 ? tags : [tag("none", "quiet")]), keycap(key));
    };
    button.onclick = () =>
      pick(title, this.#store.overview[list], note[list], (chosen) => {
        note[list] = chosen;
        draw();
        this.#onEdit();
      });
    draw();
    return button;
  }

  /** @param {".kinds" | ".sigs" | "input"} control of the active note; the input is its urgency */
  press(control) {
    find(`.field:nth-child(${this.#active + 1}) ${control}`).click();
  }

  toggleHidden() {
    hiddenBox.click();
  }

  focus() {
    const text = this.#texts()[this.#active];
    text.focus();
    text.setSelectionRange(text.value.length, text.value.length);
  }

  addNote() {
    const { kinds, sigs } = this.form.notes[this.#active];
    this.#active = this.form.notes.length;
    this.form.notes.push({ text: "", kinds: [...kinds], sigs: [...sigs], urgent: false });
    this.#draw();
    this.focus();
    this.#onEdit();
  }

  /** @param {string[]} texts one for each note; "" leaves it as it is */
  replaceTexts(texts) {
    for (const [i, note] of this.form.notes.entries()) note.text = texts[i] || note.text;
    this.#draw();
    this.#onEdit();
  }
}

/** @param {HTMLTextAreaElement} text */
function fitToText(text) {
  text.style.height = "auto";
  text.style.height = `${text.scrollHeight}px`;
}
