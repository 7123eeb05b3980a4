// Marks matches with the browser's own highlights, which change neither the markup nor the layout.
import { all } from "./dom.js";
import { linkKey, spansOf } from "./query.js";

/** @import { Searchable, Term } from "./query.js" */

/**
 * Turns positions in an element's text into ranges, which may run across its tags.
 * @param {Element} element
 * @param {[number, number][]} spans
 */
function* rangesOf(element, spans) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  /** @type {{node: Node, start: number}[]} */
  const pieces = [];
  let length = 0;
  while (walker.nextNode()) {
    pieces.push({ node: walker.currentNode, start: length });
    length += walker.currentNode.nodeValue?.length ?? 0;
  }
  for (const [start, end] of spans) {
    const first = pieces.findLast((piece) => piece.start <= start);
    const last = pieces.findLast((piece) => piece.start < end);
    if (!first || !last) continue;
    yield new StaticRange({
      startContainer: first.node,
      startOffset: start - first.start,
      endContainer: last.node,
      endOffset: end - last.start,
    });
  }
}

/**
 * Replaces the page's highlights. A link that matches, and folded tags that hold a match, get the class "match".
 * @param {(Searchable & {element: Element})[]} items
 * @param {Term[]} terms
 */
export function highlight(items, terms) {
  for (const element of all(".match", Element)) element.classList.remove("match");
  if (!CSS.highlights) return;
  const marks = new Highlight();
  const telling = terms.filter((term) => !/^[a-z]$/i.test(term.pattern.source));
  const links = terms.flatMap((term) => term.link ?? []);
  for (const { element, text } of telling.length ? items : []) {
    const spans = telling.flatMap((term) => [...spansOf(text, term)]);
    for (const range of rangesOf(element, spans)) {
      marks.add(range);
      range.startContainer.parentElement?.closest("details.more")?.classList.add("match");
    }
    for (const link of links.length ? all("a", HTMLAnchorElement, element) : []) {
      link.classList.toggle("match", links.includes(linkKey(link.href)));
    }
  }
  CSS.highlights.set("match", marks);
}
