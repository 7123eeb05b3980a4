// The form: each note's text, kinds, SIGs and urgency, and whether the pull request is hidden.

/** @import {Form, Note} from "./api.js" */
/** @import {Store} from "./store.js" */
import { element, find, findAs, keycap, tag } from "./dom.js";
import { closePicker, pick } from "./picker.js";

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

  /** @param {Form} form of a note that is being opened */
  show(form) {
    closePicker();
    this.form = structuredClone(form);
    this.#active = 0;
    this.#draw();
  }

  /** @param {Form} form is another version of the note on show */
  replace(form) {
    this.form = structuredClone(form);
    this.#active = Math.min(this.#active, form.notes.length - 1);
    this.#draw();
  }

  /** Whoever is typing keeps the cursor, or their next letters would be commands. */
  #draw() {
    hiddenBox.checked = this.form.hidden;
    const hadFocus = find("#fields").contains(document.activeElement);
    const typedIn = this.#texts().find((text) => text === document.activeElement);
    const isInMiddle = typedIn !== undefined && typedIn.selectionEnd < typedIn.value.length;
    find("#fields").replaceChildren(...this.form.notes.map((note, i) => this.#field(note, i)));
    this.#texts().forEach(fitToText);
    if (typedIn) this.focus(isInMiddle ? typedIn.selectionEnd : undefined);
    else if (hadFocus) find("#note").focus({ preventScroll: true });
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
    });
    // It asks for typing only while typing would reach it.
    const invite = () => {
      const advice = document.activeElement === text ? "Type one to publish it, or press Esc." : "Click here or press e to write one.";
      text.placeholder = isAlone ? `No note. ${advice}` : "A note that is left empty is removed.";
    };
    text.onfocus = invite;
    text.onblur = invite;
    invite();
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
      this.#listButton(index, "kinds", "Kinds", "c"),
      this.#listButton(index, "sigs", `${this.#store.overview.sig_name}s`, "g"),
      element("label", {}, urgent, element("span", { className: "urgency" }, "Urgent"), keycap("u")),
    );
    const field = element("div", { className: "field" }, text, facts);
    field.addEventListener("focusin", () => {
      this.#active = index;
    });
    return field;
  }

  /**
   * @param {number} index of the note
   * @param {"kinds" | "sigs"} list
   * @param {string} title
   * @param {string} key
   */
  #listButton(index, list, title, key) {
    // The form may be replaced while the picker is open, so the note and its button are looked up each time.
    const place = () => Math.min(index, this.form.notes.length - 1);
    const note = () => this.form.notes[place()];
    const content = () => {
      const tags = note()[list].map((name) => tag(name, list === "sigs" ? "sig" : ""));
      return [title, ...(tags.length > 0 ? tags : [tag("none", "quiet")]), keycap(key)];
    };
    const button = element("button", { type: "button", className: list, ariaKeyShortcuts: key }, ...content());
    button.onclick = () =>
      pick({
        title,
        offered: this.#store.overview[list],
        isUsuallyOne: list === "kinds",
        chosen: () => note()[list],
        choose: (names) => {
          note()[list] = names;
          find(`.field:nth-child(${place() + 1}) .${list}`).replaceChildren(...content());
          this.#onEdit();
        },
      });
    return button;
  }

  /** @param {boolean[]} byText says of each note whether its words make it urgent, whatever was ticked */
  showUrgentByText(byText) {
    for (const [i, box] of find("#fields").querySelectorAll("input").entries()) {
      box.disabled = byText[i] === true;
      box.checked = box.disabled || this.form.notes[i].urgent;
      find(`.field:nth-child(${i + 1}) .urgency`).textContent = box.disabled ? "Urgent, as the text says" : "Urgent";
    }
  }

  /** @param {".kinds" | ".sigs" | "input"} control of the active note; the input is its urgency */
  press(control) {
    find(`.field:nth-child(${this.#active + 1}) ${control}`).click();
  }

  toggleHidden() {
    hiddenBox.click();
  }

  /** @param {number} [cursor] the end by default */
  focus(cursor) {
    const text = this.#texts()[this.#active];
    text.focus();
    text.setSelectionRange(cursor ?? text.value.length, cursor ?? text.value.length);
  }

  isBlank() {
    return this.form.notes.every((note) => note.text === "");
  }

  addNote() {
    const { kinds, sigs } = this.form.notes[this.#active];
    this.#active = this.form.notes.length;
    this.form.notes.push({ text: "", kinds: [...kinds], sigs: [...sigs], urgent: false });
    this.#draw();
    this.focus();
    this.#onEdit();
  }

  /**
   * @param {string[]} texts one for each note; "" leaves it as it is
   * @param {boolean[]} urgentByText of the old texts. Those notes stay urgent without the words.
   */
  replaceTexts(texts, urgentByText) {
    for (const [i, note] of this.form.notes.entries()) {
      if (!texts[i]) continue;
      note.text = texts[i];
      if (urgentByText[i]) note.urgent = true;
    }
    this.#draw();
    this.#onEdit();
  }
}

/** @param {HTMLTextAreaElement} text */
function fitToText(text) {
  text.style.height = "auto";
  text.style.height = `${text.scrollHeight}px`;
}
