// Keeps the search and the filters in the page's address.

/** @import { Choice, Facet } from "./filters.js" */
/** @typedef {{query: string, choices: Choice[]}} View */

/** @param {string} name */
function spelling(name) {
  return name.toLowerCase().replace(/[\s/_-]+/g, "-");
}

/**
 * People write a value as "node", "Node", "SIG Node" or "sig/node".
 * @param {Facet} facet
 * @param {string} written
 */
function optionWritten(facet, written) {
  const exact = facet.options.find((option) => option.value === written);
  return exact ?? facet.options.find(({ value, title }) => {
    const names = [value, title, `${facet.name} ${value}`, `${facet.title} ${title}`];
    return names.map(spelling).includes(spelling(written));
  });
}

/**
 * A value that no note has stays a choice, so that the page can say so.
 * @param {Facet[]} facets
 * @returns {View}
 */
export function readAddress(facets) {
  /** @type {View} */
  const view = { query: "", choices: [] };
  for (const [key, text] of new URLSearchParams(location.search)) {
    const name = key.toLowerCase();
    if (name === "q") view.query = text;
    const facet = facets.find((facet) => name === facet.name || name === `${facet.name}s`);
    if (!facet) continue;
    const values = optionWritten(facet, text) ? [text] : text.split(",").map((value) => value.trim());
    for (const written of values.filter(Boolean)) {
      const value = optionWritten(facet, written)?.value ?? written;
      const isRepeat = view.choices.some((choice) => choice.facet === facet && choice.value === value);
      if (!isRepeat) view.choices.push({ facet, value });
    }
  }
  return view;
}

/**
 * Gives the id that an address's fragment links to, or "".
 * @param {string} hash
 */
export function idOf(hash) {
  try {
    return decodeURIComponent(hash.slice(1));
  } catch {
    return hash.slice(1);
  }
}

/**
 * @param {object | null} state
 * @param {string} address
 */
export function replaceHistory(state, address) {
  try {
    history.replaceState(state, "", address);
  } catch {
    // A sandboxed frame may not change its address. The page still works.
  }
}

/**
 * Makes a step that Back undoes.
 * @param {string} address
 */
export function pushHistory(address) {
  try {
    history.pushState(null, "", address);
  } catch {
    // As in replaceHistory.
  }
}

/**
 * Also drops the link to a note, which belonged to the view before.
 * @param {View} view
 */
export function writeAddress({ query, choices }) {
  const parameters = new URLSearchParams(query ? { q: query } : {});
  for (const { facet, value } of choices) parameters.append(facet.name, value);
  const address = new URL(location.href);
  address.search = parameters.toString();
  address.hash = "";
  replaceHistory(null, address.href);
}
