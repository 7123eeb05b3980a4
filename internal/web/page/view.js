// Narrows the queue, and keeps the view and the current note in the address.

/** @import {Item} from "./api.js" */
/** @import {Store} from "./store.js" */
import { findAs } from "./dom.js";

const search = findAs("#q", HTMLInputElement);
const selects = {
  state: findAs("#state", HTMLSelectElement),
  heading: findAs("#heading", HTMLSelectElement),
  sig: findAs("#sig", HTMLSelectElement),
  finding: findAs("#finding", HTMLSelectElement),
};
const controls = [...Object.values(selects), search];

/** @type {[value: string, title: string, has: (store: Store, item: Item) => boolean][]} */
const states = [
  ["", "To review", (store, item) => store.isLeft(item)],
  ["new", "New", (store, item) => store.stateOf(item) === "new"],
  ["changed", "Changed", (store, item) => store.stateOf(item) === "changed"],
  ["done", "Done", (store, item) => store.stateOf(item) === "done"],
  ["corrected", "Corrected", (_, item) => item.corrected],
  ["unsaved", "Not saved", (store, item) => store.isUnsaved(item.number)],
  ["optional", "Need no review", (store, item) => store.stateOf(item) === "optional"],
  ["all", "Everything", () => true],
];

/** @param {Item} item */
export const hasSuggestion = (item) => item.notes.some((note) => note.suggestion);

/** @param {Item} item */
function findingsOf(item) {
  const codes = item.findings.map((finding) => finding.code);
  return [...(codes.length > 0 ? ["any"] : []), ...(hasSuggestion(item) ? ["suggestion"] : []), ...codes];
}

/** @param {Item} item */
function searchedText(item) {
  const parts = [`#${item.number}`, `@${item.author}`, item.title, item.url, ...item.notes.map((note) => note.text)];
  return parts.join(" ").toLowerCase().replaceAll("`", "");
}

/** The pull request that the search names by its number, if it does. */
function searchedNumber() {
  const match = search.value.match(/^\s*#?(\d+)\s*$/);
  return match ? Number(match[1]) : undefined;
}

/** A search looks through every state, unless one is chosen. */
const searchesAllStates = () => selects.state.value === "" && search.value.trim() !== "";

/**
 * The item to open first.
 * @param {Store} store
 * @param {Item[]} items in the view
 * @returns {Item | undefined}
 */
export function bestMatch(store, items) {
  const named = items.find((item) => item.number === searchedNumber());
  const left = searchesAllStates() ? items.find((item) => store.isLeft(item)) : undefined;
  return named ?? left ?? items[0];
}

/**
 * The items that the controls let through, with each heading's together.
 * @param {Store} store
 * @param {number[]} pinned are let through whatever they say
 */
export function itemsInView(store, pinned) {
  const kept = new Set([...pinned, searchedNumber()]);
  const state = searchesAllStates() ? "all" : selects.state.value;
  const hasState = states.find(([value]) => value === state)?.[2] ?? (() => false);
  const heading = selects.heading.value;
  const sig = selects.sig.value;
  const finding = selects.finding.value;
  const query = search.value.toLowerCase().replaceAll("`", "");
  const terms = [...query.matchAll(/"([^"]+)"?|\S+/g)].map((match) => match[1] ?? match[0]);
  /** @param {Item} item */
  const matches = (item) =>
    hasState(store, item) &&
    (!heading || item.heading === heading) &&
    (!sig || item.sigs.includes(sig)) &&
    (!finding || findingsOf(item).includes(finding)) &&
    terms.every((term) => searchedText(item).includes(term));

  /** @type {Map<string, Item[]>} */
  const groups = new Map();
  for (const item of store.items.values()) {
    if (!kept.has(item.number) && !matches(item)) continue;
    if (!groups.has(item.heading)) groups.set(item.heading, []);
    groups.get(item.heading)?.push(item);
  }
  return [...groups.values()].flat();
}

/**
 * A value that is not among the options gets one, so that a mistyped address shows what it asks for.
 * @param {HTMLSelectElement} select
 * @param {string} value
 */
function choose(select, value) {
  const known = [...select.options].find((option) => option.value.toLowerCase() === value.toLowerCase());
  if (!known) select.add(new Option(`${value} (not in use)`, value));
  select.value = known?.value ?? value;
}

/**
 * @param {HTMLSelectElement} select
 * @param {string[][]} options pairs of value and title
 */
function offer(select, options) {
  const offered = JSON.stringify(options);
  if (select.dataset.offered === offered) return; // replacing them would close an open list
  select.dataset.offered = offered;
  const value = select.value;
  select.replaceChildren(...options.map(([value, title]) => new Option(title, value)));
  choose(select, value);
}

/** @param {Store} store */
export function offerChoices(store) {
  const items = [...store.items.values()];
  const sigName = store.overview.sig_name;
  const headings = new Set(items.map((item) => item.heading));
  const codes = new Set(items.flatMap((item) => item.findings.map((finding) => finding.code)));
  offer(selects.state, states.map(([value, title]) => [value, title]));
  offer(selects.heading, [["", "Any heading"], ...[...headings].map((heading) => [heading, heading])]);
  offer(selects.sig, [["", `Any ${sigName}`], ...store.overview.sigs.map((sig) => [sig.name, sig.title])]);
  offer(selects.finding, [
    ["", "Findings or not"],
    ["any", "Any finding"],
    ["suggestion", "Has a suggestion"],
    ...[...codes].sort().map((code) => [code, code]),
  ]);
  selects.sig.ariaLabel = sigName;
}

export const isNarrowed = () => controls.some((control) => control.value !== "");

export const showsOnlyWhatIsLeft = () => ["", "new", "changed"].includes(selects.state.value);

/** @param {URLSearchParams} view */
export function setView(view) {
  for (const select of Object.values(selects)) choose(select, view.get(select.id) ?? "");
  search.value = view.get(search.id) ?? "";
}

export function numberInAddress() {
  const match = location.hash.match(/^#pr-(\d+)$/);
  return match ? Number(match[1]) : undefined;
}

/** @param {number | undefined} number */
export function writeAddress(number) {
  const address = new URL(location.href);
  const used = controls.filter((control) => control.value !== "");
  address.search = new URLSearchParams(used.map((control) => [control.id, control.value])).toString();
  address.hash = number === undefined ? "" : `pr-${number}`;
  for (const control of controls) control.classList.toggle("used", used.includes(control));
  selects.state.options[0].text = searchesAllStates() ? "Any state" : states[0][1];
  try {
    history.replaceState(null, "", address);
  } catch {
    // Safari refuses when a key is held down. The next move writes the address.
  }
}
