// Works out what a move between two releases brings and loses. Nothing here knows the page.

/** @import { Catalogue, Listing, Release } from "./catalogue.js" */

/**
 * The release brought the entry or, for a lost one, has it again. It is -1 if none does.
 * @typedef {{listing: Listing, release: number}} Found
 */

/**
 * @param {Release[]} releases
 * @param {number} from
 * @param {number} to is after from
 */
function netChanges(releases, from, to) {
  /** @type {Map<number, number>} the release that last brought each */
  const gained = new Map();
  /** @type {Set<number>} */
  const lost = new Set();
  for (let at = from + 1; at <= to; at++) {
    for (const change of releases[at].gains ?? []) if (!lost.delete(change)) gained.set(change, at);
    for (const change of releases[at].losses ?? []) if (!gained.delete(change)) lost.add(change);
  }
  return { gained, lost };
}

/**
 * The releases whose notes lead up to one.
 * @param {Release[]} releases
 * @param {number} end
 */
function pathTo(releases, end) {
  /** @type {Set<number>} */
  const path = new Set();
  for (let at = end; at >= 0; at = releases[at].start) path.add(at);
  return path;
}

/**
 * A backport may have its own words, so each change is told as the path's releases told it, if they did.
 * @param {Listing[]} entries
 * @param {(change: number) => boolean} isWanted
 * @param {Set<number>} path
 * @returns {(Found & {change: number})[]} with the release of the path that announced it, or -1
 */
function entriesOf(entries, isWanted, path) {
  const found = entries.flatMap((listing) => {
    const change = listing.changes?.find(isWanted);
    const release = listing.releases?.findLast((at) => path.has(at)) ?? -1;
    return change === undefined ? [] : [{ listing, change, release }];
  });
  const told = new Set(found.filter((one) => one.release >= 0 && one.listing.role !== "notice").map((one) => one.change));
  return found.filter((one) => one.release >= 0 || one.listing.role === "notice" || !told.has(one.change));
}

/**
 * @param {Catalogue} catalogue
 * @param {number} from
 * @param {number} to is after from
 * @returns {{brought: Found[], lost: Found[]}}
 */
export function upgradeBetween({ releases, entries }, from, to) {
  const { gained, lost } = netChanges(releases, from, to);
  /** @param {number} change */
  const backIn = (change) => releases.findIndex((r, at) => at > to && r.line === releases[to].line && r.gains?.includes(change));
  /**
   * A revert of what came and went on the way says nothing to this reader.
   * @param {Listing} listing
   */
  const matters = ({ role, undoes }) => !undoes || role === "urgent" || undoes.some((change) => lost.has(change) || gained.has(change));
  return {
    brought: entriesOf(entries, (change) => gained.has(change), pathTo(releases, to))
      .filter(({ listing }) => listing.role !== "title" && matters(listing))
      .map(({ listing, change, release }) => ({ listing, release: release > from ? release : (gained.get(change) ?? to) })),
    lost: entriesOf(entries, (change) => lost.has(change), pathTo(releases, from))
      .filter(({ listing }) => listing.undoes?.some((change) => gained.has(change)) ?? true)
      .map(({ listing, change }) => ({ listing, release: backIn(change) })),
  };
}
