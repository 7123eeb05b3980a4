// Draws the catalogue's entries as lists, a part at a time.
import { all, make } from "./dom.js";
import { highlight } from "./highlight.js";
import { drawnBefore } from "./place.js";
import { withoutAccents } from "./query.js";

/** @import { Listing } from "./catalogue.js" */
/** @import { Term } from "./query.js" */

/** More items than this wait for a button, which keeps typing quick. */
const itemsAtOnce = 100;

/**
 * The markup is relnotes' own, with other people's text escaped.
 * @param {Listing} listing
 */
export function articleOf(listing) {
  const holder = document.createElement("template");
  holder.innerHTML = listing.html;
  const [article] = all("article", HTMLElement, holder.content);
  article.classList.add(`is-${listing.role}`);
  return article;
}

/** @param {Term[]} terms */
export function highlightLists(terms) {
  const rows = all("[data-list] > *", HTMLElement);
  highlight(rows.map((element) => ({ element, text: withoutAccents(element.textContent), links: [] })), terms);
}

/**
 * Gives a list that is as long as the reader left it, and the button that makes it longer.
 * @template T
 * @param {string} name tells it from the page's other lists
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} draw
 * @param {Term[]} terms are marked in what the button adds
 */
export function listOf(name, items, draw, terms) {
  const list = make("div", "list");
  list.dataset.list = name;
  const button = make("button", "rest");
  /** @param {number} count */
  const add = (count) => {
    for (const item of items.slice(list.childElementCount, list.childElementCount + count)) {
      const row = draw(item);
      row.id ||= `${name}-${list.childElementCount}`;
      list.append(row);
    }
    const left = items.length - list.childElementCount;
    button.textContent = `Show more (${left} left)`;
    button.hidden = left === 0;
  };
  button.addEventListener("click", () => {
    const last = list.lastElementChild;
    button.blur(); // or the browser would scroll to keep it in sight
    add(itemsAtOnce);
    highlightLists(terms);
    last?.nextElementSibling?.querySelector("a")?.focus({ preventScroll: true });
  });
  add(Math.max(itemsAtOnce, drawnBefore(name)));
  return [list, button];
}
