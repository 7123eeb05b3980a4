// The notice that a note changed while it was being edited, with both sides' differences.

/** @import {Form, Note} from "./api.js" */
/** @import {Draft} from "./drafts.js" */
import { difference } from "./diff.js";
import { element, find } from "./dom.js";
import { isSameForm, mergeForms } from "./forms.js";

const notice = find("#conflict");

/** @param {Form} form */
function asText(form) {
  /** @param {Note} note */
  const facts = (note) => [...note.kinds.toSorted(), ...note.sigs.toSorted(), ...(note.urgent ? ["urgent"] : [])].join(", ");
  const notes = form.notes.map((note) => `${note.text}\n(${facts(note) || "no kind"})`);
  return [...notes, ...(form.hidden ? ["Hidden from the document"] : [])].join("\n\n");
}

/** @type {(before: Form, after: Form, ifSame: string) => HTMLElement} */
function change(before, after, ifSame) {
  if (isSameForm(before, after)) return element("p", { className: "words" }, ifSame);
  return difference(asText(before), asText(after), 80);
}

/**
 * @param {Draft | undefined} draft is undefined if there is no conflict
 * @param {Form} theirs
 */
export function drawConflict(draft, theirs) {
  notice.hidden = !draft;
  if (!draft) return;
  const merged = mergeForms(draft.base, draft.form, theirs);
  const elsewhere = "Nothing that the editor shows. Look at the author’s note and the map.";
  find("#theirs").replaceChildren(change(draft.base, theirs, elsewhere));
  find("#mine").replaceChildren(change(theirs, merged, "Nothing."));
}

export function revealConflict() {
  find("#note").scrollTop = 0;
  notice.scrollIntoView({ block: "nearest" });
}
