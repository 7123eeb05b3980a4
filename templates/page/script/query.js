// What a search means, and where it matches. Nothing here knows the page.

/**
 * A term is a word, a phrase or an address. It matches from the start of a word.
 * @typedef {object} Term
 * @property {RegExp} pattern
 * @property {boolean} whole It must also end where a word does.
 * @property {string} [link] The address that it is, as linkKey gives it.
 */

/**
 * @typedef {object} Searchable
 * @property {string} text As withoutAccents gives it.
 * @property {string[]} links As linkKey gives them.
 */

/**
 * Every character keeps its position, so that a match can be found again in the original.
 * @param {string} text
 */
export function withoutAccents(text) {
  return text.replace(/[‘’]/g, "'").replace(/[^\p{ASCII}]/gu, (character) => {
    const bare = character.normalize("NFD").replace(/\p{M}/gu, "");
    return bare.length === character.length ? bare : character;
  });
}

/**
 * Gives the same for all the addresses of a page, and for all the tabs of a pull request.
 * @param {string} address
 */
export function linkKey(address) {
  const bare = address.toLowerCase().replace(/^https?:\/\/(www\.)?|\/?([?#].*)?$/g, "");
  return bare.replace(/\/(?:pull|issues)\/(\d+).*/, "/pull/$1");
}

/**
 * @param {string} words
 * @param {boolean} whole
 * @returns {Term}
 */
function termOf(words, whole) {
  const escaped = words.trim().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return { pattern: new RegExp(escaped.replace(/\s+/g, "\\s+"), "giu"), whole };
}

/**
 * @param {string} word
 * @param {Searchable[]} searched
 * @returns {Term}
 */
function wordTerm(word, searched) {
  if (/^https?:\/\/.|\/pull\/\d/i.test(word)) return { ...termOf(word, false), link: linkKey(word) };
  const term = termOf(word, true);
  const isNumberOrAcronym = /^(\S*#\d+|\p{Lu}{2,4})$/u.test(word);
  // Two small letters are either a word, like "ga", or the start of one that is still being typed.
  const isShortWord = /^\p{Ll}{2}$/u.test(word) && searched.some((item) => matches(item, [term]));
  // So it is with digits, which are either the number of a pull request or the start of one.
  const cited = [termOf(`#${word}`, true)];
  const isCited = /^\d+$/.test(word) && searched.some((item) => matches(item, cited));
  return { ...term, whole: isNumberOrAcronym || isShortWord || isCited };
}

/**
 * Quotes and backticks hold a phrase together, even before they are closed.
 * @param {string} query
 * @param {Searchable[]} searched
 * @returns {Term[]}
 */
export function parseQuery(query, searched) {
  const text = withoutAccents(query.normalize()).replace(/[“”„«»]/g, '"');
  const terms = [];
  for (const [, quoted, closed, code, bare] of text.matchAll(/"([^"]*)("?)|`([^`]*)`?|([^\s"`]+)/g)) {
    const phrase = (quoted ?? code ?? "").replaceAll("`", "");
    const word = (bare ?? "").replace(/^[(<']+|[.,;:!?)>']+$/g, "");
    if (phrase.trim()) terms.push(termOf(phrase, Boolean(closed)));
    if (word) terms.push(wordTerm(word, searched));
  }
  return terms;
}

// Between two letters or two digits, but not at the hump of "podResize" or "DRAAdmin".
// Scripts without letter case have no spaces to go by, so they match anywhere.
const insideWord = /(?<=\p{LC})(?=\p{Ll})|(?<=\p{Lu})(?=\p{Lu}(?!\p{Ll}{2}))|(?<=\d)(?=\d)/uy;

/**
 * @param {string} text
 * @param {number} position
 */
function isWordEdge(text, position) {
  insideWord.lastIndex = position;
  return !insideWord.test(text);
}

/**
 * Gives the start and end of each match.
 * @param {string} text
 * @param {Term} term
 * @returns {Generator<[number, number]>}
 */
export function* spansOf(text, { pattern, whole }) {
  let from = 0;
  while (true) {
    pattern.lastIndex = from;
    const match = pattern.exec(text);
    if (!match) return;
    from = pattern.lastIndex;
    const endsWord = isWordEdge(text, from) || (text[from] === "s" && isWordEdge(text, from + 1));
    if (isWordEdge(text, match.index) && (endsWord || !whole)) yield [match.index, from];
  }
}

/**
 * @param {Searchable} item
 * @param {Term[]} terms All must match.
 */
export function matches({ text, links }, terms) {
  return terms.every((term) => (term.link && links.includes(term.link)) || !spansOf(text, term).next().done);
}
