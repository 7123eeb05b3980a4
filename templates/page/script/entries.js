// Shows and hides what can be searched for: notes, security notices, dependencies, downloads and handwritten sections.
import { idOf } from "./address.js";
import { all } from "./dom.js";
import { linkKey, withoutAccents } from "./query.js";

/** @import { Labels } from "./filters.js" */
/** @import { Searchable } from "./query.js" */

/**
 * An entry's type is the noun for it. Only a note has labels.
 * @typedef {Searchable & {element: HTMLElement, type: string, labels: Labels | null}} Entry
 */

/**
 * A group is a section or a list, which goes when all its entries do. Its links go with it.
 * @typedef {{element: HTMLElement, entries: Entry[], links: HTMLElement[], tallies: HTMLElement[]}} Group
 */

/**
 * Joins accents to their letters, as a query has them.
 * @param {HTMLElement} element
 */
function composeAccents(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) walker.currentNode.nodeValue = walker.currentNode.nodeValue?.normalize() ?? "";
}

/** @returns {Entry[]} */
export function readEntries() {
  return all("[data-entry]", HTMLElement).map((element) => {
    if (/\p{M}/u.test(element.textContent)) composeAccents(element);
    return {
      element,
      type: element.dataset.entry ?? "",
      labels: JSON.parse(element.dataset.facets ?? "null"),
      text: withoutAccents(element.textContent),
      links: all("a[href^=http]", Element, element).map((link) => linkKey(link.getAttribute("href") ?? "")),
    };
  });
}

/**
 * @param {Entry[]} entries
 * @returns {Group[]}
 */
export function readGroups(entries) {
  return all("main section, main .group", HTMLElement).map((element) => {
    const links = all("nav a", HTMLAnchorElement).filter((link) => idOf(link.hash) === element.id);
    const inLinks = links.flatMap((link) => all(".tally", HTMLElement, link));
    return {
      element,
      entries: entries.filter((entry) => element.contains(entry.element)),
      links,
      tallies: [...all(":scope > h2 .tally", HTMLElement, element), ...inLinks],
    };
  });
}

/**
 * Shows those entries alone, and unfolds the lists that hold them.
 * @param {Group[]} groups
 * @param {Set<Entry> | null} shown Null stands for the whole page.
 */
export function showOnly(groups, shown) {
  for (const { element, entries, links, tallies } of groups) {
    let count = 0;
    for (const entry of entries) {
      const isShown = shown?.has(entry) ?? true;
      entry.element.toggleAttribute("hidden", !isShown);
      if (isShown) count++;
    }
    for (const part of [element, ...links]) part.toggleAttribute("hidden", shown !== null && count === 0);
    for (const tally of tallies) tally.textContent = String(count);
    if (element instanceof HTMLDetailsElement) element.open = shown !== null;
  }
}
