// Loads a site's notes when they are first needed, so that its index opens at once however many there are.
import { linkKey, withoutAccents } from "./query.js";

/** @import { Searchable } from "./query.js" */

/**
 * Releases are in the order of their versions. A set of them lists the indexes at which they begin, and then cease, to be in it.
 * An upgrade shows a gain whose "when" has its end and whose "unless" lacks its start. For a loss the two change places.
 * @typedef {{name: string, address: string, line: string}} Release
 * @typedef {number[]} ReleaseSet
 * @typedef {{entries: number[] | null, keys: number[], when: ReleaseSet, unless: ReleaseSet}} Move
 * @typedef {"notice" | "urgent" | "deprecation" | "note" | "title"} Role
 * @typedef {{html: string, role: Role, heading?: string, releases?: number[]}} Listing
 * @typedef {{releases: Release[], entries: Listing[], headings: string[], gains: Move[], losses: Move[]}} Catalogue
 */

/** @type {Promise<Catalogue> | undefined} */
let loading;

/** A script is the only kind of data that a page on disk may load. */
export function loadCatalogue() {
  loading ??= new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = "catalogue.js";
    script.onload = () => resolve(Reflect.get(globalThis, "relnotesCatalogue"));
    script.onerror = () => {
      loading = undefined;
      reject(new Error("catalogue.js could not be loaded"));
    };
    document.head.append(script);
  });
  return loading;
}

/** @type {Record<string, string>} */
const entities = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&quot;": '"', "&#34;": '"', "&#39;": "'", "&#43;": "+" };

/** @param {string} html */
const withoutEntities = (html) => html.replace(/&#?\w+;/g, (entity) => entities[entity] ?? entity);

/** @type {(Searchable & {listing: Listing})[] | undefined} */
let searchables;

/**
 * What the releases announce, the newest first. Parsing each entry's markup would be too slow.
 * @param {Catalogue} catalogue
 */
export function searchablesOf({ entries }) {
  searchables ??= entries
    .filter((listing) => listing.releases)
    .sort((a, b) => (b.releases?.at(-1) ?? 0) - (a.releases?.at(-1) ?? 0))
    .map((listing) => ({
      listing,
      text: withoutAccents(withoutEntities(listing.html.replace(/<[^>]*>/g, "")).normalize()),
      get links() {
        return [...listing.html.matchAll(/href="(http[^"]*)"/g)].map((match) => linkKey(withoutEntities(match[1])));
      },
    }));
  return searchables;
}
