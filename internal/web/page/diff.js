// Shows the difference between two texts, word by word.

import { element } from "./dom.js";

/** Past this size of table, the middle of a text is shown as replaced whole. */
const maxCells = 4_000_000;

/** @param {string} text */
const split = (text) => text.match(/[\p{L}\p{N}_]+|\s+|./gsu) ?? [];

/**
 * The positions of a longest common subsequence.
 * @param {string[]} before
 * @param {string[]} after
 * @returns {[number, number][]}
 */
function commonWords(before, after) {
  const width = after.length + 1;
  const cells = (before.length + 1) * width;
  if (cells > maxCells) return [];
  const lengths = new Uint16Array(cells);
  for (let i = before.length - 1; i >= 0; i--) {
    for (let j = after.length - 1; j >= 0; j--) {
      const at = i * width + j;
      const isSame = before[i] === after[j];
      lengths[at] = isSame ? lengths[at + width + 1] + 1 : Math.max(lengths[at + width], lengths[at + 1]);
    }
  }
  /** @type {[number, number][]} */
  const pairs = [];
  for (let i = 0, j = 0; i < before.length && j < after.length; ) {
    if (before[i] === after[j]) pairs.push([i++, j++]);
    else if (lengths[(i + 1) * width + j] >= lengths[i * width + j + 1]) i++;
    else j++;
  }
  return pairs;
}

/**
 * @param {string} beforeText
 * @param {string} afterText
 * @param {number} [context] how many characters of unchanged text to keep beside each change; all by default
 */
export function difference(beforeText, afterText, context = Number.POSITIVE_INFINITY) {
  const before = split(beforeText);
  const after = split(afterText);
  const start = countShared(before, after, (n) => n);
  const end = countShared(before.slice(start), after.slice(start), (n) => -1 - n);
  const removed = before.slice(start, before.length - end);
  const added = after.slice(start, after.length - end);

  const shown = element("p", { className: "words" }, before.slice(0, start).join(""));
  let i = 0;
  let j = 0;
  for (const [nextI, nextJ] of [...commonWords(removed, added), [removed.length, added.length]]) {
    const common = removed[nextI] ?? "";
    // A lone space between two replaced words would chop a reworded phrase into pieces.
    const followsReplacement = nextI > i && nextJ > j;
    if (common === " " && followsReplacement && removed[nextI + 1] !== added[nextJ + 1]) continue;
    if (nextI > i) shown.append(element("del", {}, removed.slice(i, nextI).join("")));
    if (nextJ > j) shown.append(element("ins", {}, added.slice(j, nextJ).join("")));
    shown.append(common);
    i = nextI + 1;
    j = nextJ + 1;
  }
  shown.append(before.slice(before.length - end).join(""));
  shown.normalize();
  for (const node of shown.childNodes) if (node instanceof Text) abridge(node, context);
  return shown;
}

/**
 * Leaves out the whole words of an unchanged stretch that are far from any change.
 * @param {Text} stretch
 * @param {number} context
 */
function abridge(stretch, context) {
  const text = stretch.data;
  if (text.length <= 3 * context) return;
  const head = stretch.previousSibling ? text.slice(0, context).replace(/\S*$/, "") : "";
  const tail = stretch.nextSibling ? text.slice(-context).replace(/^\S*/, "") : "";
  stretch.data = `${head}…${tail}`;
}

/**
 * Counts the words that two lists share at one end.
 * @param {string[]} before
 * @param {string[]} after
 * @param {(n: number) => number} position of the nth word from that end
 */
function countShared(before, after, position) {
  const most = Math.min(before.length, after.length);
  let n = 0;
  while (n < most && before.at(position(n)) === after.at(position(n))) n++;
  return n;
}
