// Compares and merges the versions of a form.

/** @import {Form, Note} from "./api.js" */

/** @param {Note} note */
const essence = (note) => JSON.stringify([note.text, note.kinds.toSorted(), note.sigs.toSorted(), note.urgent]);

/** @type {(a: Form, b: Form) => boolean} */
export const isSameForm = (a, b) => a.hidden === b.hidden && a.notes.map(essence).join() === b.notes.map(essence).join();

/** @type {<T>(base: T, mine: T, theirs: T) => T} */
const mergeValue = (base, mine, theirs) => (mine === base ? theirs : mine);

/** @type {(base: string[], mine: string[], theirs: string[]) => string[]} */
function mergeNames(base, mine, theirs) {
  const all = [...new Set([...theirs, ...mine])];
  return all.filter((name) => mergeValue(base.includes(name), mine.includes(name), theirs.includes(name)));
}

/** @type {(base: Note, mine: Note, theirs: Note) => Note} */
const mergeNote = (base, mine, theirs) => ({
  text: mergeValue(base.text, mine.text, theirs.text),
  kinds: mergeNames(base.kinds, mine.kinds, theirs.kinds),
  sigs: mergeNames(base.sigs, mine.sigs, theirs.sigs),
  urgent: mergeValue(base.urgent, mine.urgent, theirs.urgent),
});

/**
 * For each of their notes, the index of the note that it was, or -1: that with its text, or else that in its place.
 * @param {Note[]} base
 * @param {Note[]} theirs
 */
function originsOf(base, theirs) {
  const byText = theirs.map((note) => base.findIndex(({ text }) => text === note.text));
  return byText.map((origin, i) => (origin < 0 && i < base.length && !byText.includes(i) ? i : origin));
}

/**
 * Makes my edits again on their version. What I did not touch stays as they have it.
 * @param {Form} base that both began from
 * @param {Form} mine has the notes of the base in their places, and perhaps more
 * @param {Form} theirs
 * @returns {Form}
 */
export function mergeForms(base, mine, theirs) {
  const origins = originsOf(base.notes, theirs.notes);
  const shared = theirs.notes.map((note, i) => {
    const origin = origins[i];
    return mine.notes[origin] ? mergeNote(base.notes[origin], mine.notes[origin], note) : note;
  });
  /** @type {(note: Note, i: number) => boolean} */
  const isMyWork = (note, i) => i >= base.notes.length || essence(note) !== essence(base.notes[i]);
  const onlyMine = mine.notes.filter((note, i) => !origins.includes(i) && isMyWork(note, i));
  return { notes: [...shared, ...onlyMine], hidden: mergeValue(base.hidden, mine.hidden, theirs.hidden) };
}
