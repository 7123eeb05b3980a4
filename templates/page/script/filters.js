// The lists of tick boxes. A note must pass every facet, and within a facet any chosen value will do.
import { all, one } from "./dom.js";

/**
 * @typedef {{value: string, title: string, box: HTMLInputElement, label: HTMLElement, tally: HTMLElement}} Option
 * @typedef {{name: string, title: string, options: Option[]}} Facet
 * @typedef {{facet: Facet, value: string}} Choice Its value may be one that no note has.
 * @typedef {Record<string, string[] | null>} Labels A note's values, by the name of the facet.
 */

/**
 * @param {HTMLElement} form
 * @returns {Facet[]}
 */
export function readFacets(form) {
  return all("[data-facet]", HTMLElement, form).map((list) => ({
    name: list.dataset.facet ?? "",
    title: one("summary", HTMLElement, list).textContent,
    options: all("label", HTMLElement, list).map((label) => {
      const box = one("input", HTMLInputElement, label);
      const title = one("span", HTMLElement, label).textContent;
      return { value: box.value, title, box, label, tally: one(".tally", HTMLElement, label) };
    }),
  }));
}

/** @param {Choice} choice */
export function optionOf({ facet, value }) {
  return facet.options.find((option) => option.value === value);
}

/**
 * @param {Facet[]} facets
 * @param {Choice[]} choices
 * @param {Labels} labels
 */
export function failedFacets(facets, choices, labels) {
  return facets.filter((facet) => {
    const chosen = choices.filter((choice) => choice.facet === facet);
    return chosen.length > 0 && !chosen.some((choice) => labels[facet.name]?.includes(choice.value));
  });
}

/**
 * Ticks the boxes and counts their notes. A facet's own choices do not lower its counts.
 * @param {Facet[]} facets
 * @param {Choice[]} choices
 * @param {Labels[]} found Those of the notes that match the search.
 */
export function showFacets(facets, choices, found) {
  for (const facet of facets) {
    const others = facets.filter((other) => other !== facet);
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const labels of found) {
      if (failedFacets(others, choices, labels).length > 0) continue;
      for (const value of labels[facet.name] ?? []) counts.set(value, (counts.get(value) ?? 0) + 1);
    }
    for (const { value, box, label, tally } of facet.options) {
      box.checked = choices.some((choice) => choice.facet === facet && choice.value === value);
      tally.textContent = String(counts.get(value) ?? 0);
      label.classList.toggle("none", !counts.has(value));
    }
  }
}
