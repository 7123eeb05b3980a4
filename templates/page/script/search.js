// Finds changes and dependencies in a site's catalogue. Nothing here knows the page.
import { linkKey, matches, parseQuery, withoutAccents } from "./query.js";

/** @import { Catalogue, Change, Dependency, Link, Listing, Update } from "./catalogue.js" */
/** @import { Searchable, Term } from "./query.js" */

/**
 * @typedef {object} SearchIndex
 * @property {(Searchable & {change: Change})[]} changes The one with the highest release comes first.
 * @property {(Searchable & {path: string, update: Update})[]} updates
 * @property {Map<number, Link[]>} sources For each entry, the pull requests that its change is known by.
 */

/** @type {Record<string, string>} */
const entities = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&quot;": '"', "&#34;": '"', "&#39;": "'", "&#43;": "+" };

/** @param {string} html */
const withoutEntities = (html) => html.replace(/&#?\w+;/g, (entity) => entities[entity] ?? entity);

/**
 * Reads the markup as text, since parsing it would be too slow.
 * @param {Listing[]} listings
 * @param {Link[]} sources
 * @param {string[]} remarks
 * @returns {Searchable}
 */
function searchableOf(listings, sources, remarks) {
  const html = listings.map((listing) => listing.html).join(" ");
  const words = [withoutEntities(html.replace(/<[^>]*>/g, "")), ...sources.map((source) => source.text), ...remarks];
  return {
    text: withoutAccents(words.join(" ").normalize()),
    get links() {
      const linked = [...html.matchAll(/href="(http[^"]*)"/g)].map((match) => withoutEntities(match[1]));
      return [...linked, ...sources.map((source) => source.address)].map(linkKey);
    },
  };
}

/**
 * @param {Catalogue} catalogue
 * @returns {SearchIndex}
 */
function buildIndex({ releases, entries, changes, dependencies }) {
  /** @type {SearchIndex} */
  const index = { changes: [], updates: [], sources: new Map() };
  /** @param {Change} change */
  const highest = (change) => change.turns.findLast((turn) => turn.fragment)?.release ?? 0;
  for (const change of changes.toSorted((a, b) => highest(b) - highest(a))) {
    const sources = [...change.turns.flatMap((turn) => turn.by ?? []), ...(change.others ?? [])];
    const remarks = change.turns.map((turn) => `${turn.words} ${releases[turn.release].name}`);
    const listings = change.entries.map((entry) => entries[entry]);
    index.changes.push(Object.assign(searchableOf(listings, sources, remarks), { change }));
    for (const entry of change.entries) index.sources.set(entry, sources);
  }
  for (const { path, updates } of dependencies) {
    for (const update of updates) {
      const text = [update.from, update.to].flatMap((version) => (version ? `${path}@${version}` : [])).join(" ");
      index.updates.push({ path, update, text: withoutAccents(text), links: [] });
    }
  }
  return index;
}

/** @type {SearchIndex | undefined} */
let searchIndex;

/** @param {Catalogue} catalogue */
function indexOf(catalogue) {
  searchIndex ??= buildIndex(catalogue);
  return searchIndex;
}

/**
 * @param {Catalogue} catalogue
 * @param {string} query
 */
export function termsOf(catalogue, query) {
  return query.trim() ? parseQuery(query, indexOf(catalogue).changes) : [];
}

/**
 * A dependency comes with those of its updates that match.
 * @param {Catalogue} catalogue
 * @param {Term[]} terms
 * @returns {{changes: Change[], dependencies: Dependency[]}}
 */
export function searchCatalogue(catalogue, terms) {
  const { changes, updates } = indexOf(catalogue);
  /** @type {Dependency[]} */
  const dependencies = [];
  for (const { path, update } of updates.filter((item) => matches(item, terms))) {
    if (dependencies.at(-1)?.path !== path) dependencies.push({ path, updates: [] });
    dependencies.at(-1)?.updates.push(update);
  }
  return { changes: changes.filter((item) => matches(item, terms)).map((item) => item.change), dependencies };
}

/**
 * An entry matches by its own words, and by any number of its change.
 * @param {Catalogue} catalogue
 * @param {number} entry
 * @param {Link[]} folded are the earlier updates that it stands for
 * @param {Term[]} terms
 */
export function entryMatches(catalogue, entry, folded, terms) {
  if (terms.length === 0) return true;
  const sources = [...(indexOf(catalogue).sources.get(entry) ?? []), ...folded];
  return matches(searchableOf([catalogue.entries[entry]], sources, []), terms);
}
