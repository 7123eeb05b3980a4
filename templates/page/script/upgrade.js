// Subtracts one release from another. The catalogue has decided what each release has, and nothing here knows the page.

/** @import { Catalogue, Fold, Listing, Move, ReleaseSet } from "./catalogue.js" */

/**
 * The release brought the entry or, for a lost one, has it again. It is -1 if none does.
 * The entry also stands for the earlier updates, which have the first one first.
 * @typedef {{entry: number, listing: Listing, release: number, move: Move, earlier: Fold[]}} Found
 */

/**
 * @param {ReleaseSet} set
 * @param {number} release
 */
export const has = (set, release) => set.filter((turn) => turn <= release).length % 2 === 1;

/**
 * The first release of a set at or after a start, or -1.
 * @param {ReleaseSet} set
 * @param {number} start
 */
const firstFrom = (set, start) => (has(set, start) ? start : (set.find((turn) => turn > start) ?? -1));

/**
 * The moves that hold for one release and not for another, less those that repeat an earlier one.
 * @param {Move[]} moves
 * @param {number} when
 * @param {number} unless
 */
function subtract(moves, when, unless) {
  /** @type {Set<number>} */
  const met = new Set();
  return moves.filter((move) => {
    const isShown = has(move.when, when) && !has(move.unless, unless) && move.keys.some((key) => !met.has(key));
    if (isShown) for (const key of move.keys) met.add(key);
    return isShown;
  });
}

/**
 * Lets the last update of each chain stand for the others.
 * @param {Move[]} moves
 * @returns {{move: Move, earlier: Fold[]}[]}
 */
function foldUpdates(moves) {
  /** @type {Map<number, Fold[]>} */
  const byChain = new Map();
  for (const fold of moves.flatMap((move) => move.fold ?? []).sort((a, b) => a.place - b.place)) {
    byChain.set(fold.chain, [...(byChain.get(fold.chain) ?? []), fold]);
  }
  return moves.flatMap((move) => {
    const links = move.fold ? (byChain.get(move.fold.chain) ?? []) : [];
    if (move.fold === links.at(-1)) return { move, earlier: links.slice(0, -1).filter((link) => !link.isWorded) };
    return move.fold?.isWorded ? { move, earlier: [] } : [];
  });
}

/**
 * @param {Catalogue} catalogue
 * @param {number} from
 * @param {number} to is after from
 * @returns {{brought: Found[], lost: Found[]}}
 */
export function upgradeBetween({ releases, entries, gains, losses }, from, to) {
  /** @param {Move} move */
  const broughtIn = (move) => firstFrom(move.when, from + 1);
  /** @param {Move} move */
  const backIn = (move) => releases.findIndex(({ line }, at) => at > to && line === releases[to].line && has(move.unless, at));
  /**
   * @param {Move[]} moves
   * @param {(move: Move) => number} releaseOf
   */
  const listed = (moves, releaseOf) =>
    foldUpdates(moves)
      .flatMap(({ move, earlier }) => (move.entries ?? []).map((entry) => ({ entry, listing: entries[entry], release: releaseOf(move), move, earlier })))
      .sort((a, b) => a.entry - b.entry)
      .filter(({ entry }, at, all) => entry !== all[at - 1]?.entry)
      .sort((a, b) => (a.move.rank ?? 0) - (b.move.rank ?? 0));
  return { brought: listed(subtract(gains, to, from), broughtIn), lost: listed(subtract(losses, from, to), backIn) };
}
