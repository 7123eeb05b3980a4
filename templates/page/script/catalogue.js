// Loads a site's notes when they are first needed, so that its index opens at once however many there are.

/**
 * Releases are in the order of their versions. A set of them lists the indexes at which they begin, and then cease, to be in it.
 * An upgrade shows a gain whose "when" has its end and whose "unless" lacks its start. For a loss the two change places.
 * @typedef {{name: string, address: string, line: string}} Release
 * @typedef {number[]} ReleaseSet
 * @typedef {object} Move
 * @property {number[] | null} entries
 * @property {number[]} keys
 * @property {ReleaseSet} when
 * @property {ReleaseSet} unless
 * @property {Fold} [fold]
 * @property {number} [rank] Of a loss: the lower, the graver.
 * @property {ReleaseSet} [reverted] Of a loss: the releases that took it back.
 * @property {ReleaseSet} [inDoubt] Of a loss: those that may have only a part of it.
 */

/**
 * A gain's place in a chain of updates. One that a person has worded neither changes nor goes.
 * @typedef {{number: number, url: string}} Citation
 * @typedef {{chain: number, place: number, isWorded?: boolean, lead?: string, start?: string, end?: string, citation?: Citation}} Fold
 */

/**
 * A change's first entries are its leading ones, and the rest are its copies' words for it. One that no release announced has none.
 * A turn is what a release did with it. Its other pull requests are those that no entry or turn names.
 * @typedef {"notice" | "urgent" | "deprecation" | "note" | "title"} Role
 * @typedef {{html: string, role: Role, heading?: string}} Listing
 * @typedef {{text: string, address: string}} Link
 * @typedef {{release: number, fragment?: string, words: string, class: string, by?: Link}} Turn
 * @typedef {{entries: number[], leading: number, turns: Turn[], others?: Link[]}} Change
 * @typedef {{release: number, manifest?: string, from?: string, to?: string}} Update
 * @typedef {{path: string, updates: Update[]}} Dependency
 */

/**
 * @typedef {object} Catalogue
 * @property {Release[]} releases
 * @property {Listing[]} entries
 * @property {Change[]} changes
 * @property {Dependency[]} dependencies
 * @property {string[]} headings
 * @property {Move[]} gains
 * @property {Move[]} losses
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
