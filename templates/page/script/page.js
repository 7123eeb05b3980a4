// The page of one release: ties the form and the address to what is shown.
import { idOf, readAddress, writeAddress } from "./address.js";
import { all, focusOnSlash, goToResultsOnEnter, one } from "./dom.js";
import { readEntries, readGroups, showOnly } from "./entries.js";
import { failedFacets, readFacets, showFacets } from "./filters.js";
import { highlight } from "./highlight.js";
import { rememberPlaces, returnToPlace } from "./place.js";
import { matches, parseQuery } from "./query.js";
import { showActive, showCount, showUnknown } from "./status.js";

/** @import { View } from "./address.js" */

const main = one("main", HTMLElement);
const form = one("#filters", HTMLFormElement);
const searchForm = one("#find", HTMLFormElement);
const searchBox = one("#search", HTMLInputElement);
const pageFacets = readFacets(form);
const pageEntries = readEntries();
const pageGroups = readGroups(pageEntries);
let current = readAddress(pageFacets);

/**
 * @param {View} view
 * @param {HTMLElement | null} target It is shown, whatever the view.
 */
function show(view, target) {
  current = view;
  if (searchBox.value !== view.query) searchBox.value = view.query;
  const terms = parseQuery(view.query, pageEntries);
  const isNarrowed = terms.length + view.choices.length > 0;
  const found = pageEntries.filter((entry) => matches(entry, terms));
  // Filters say nothing of what has no labels. It shows if it was searched for, and a security notice stays.
  const results = found.filter(({ labels, type }) => {
    if (labels) return failedFacets(pageFacets, view.choices, labels).length === 0;
    return terms.length > 0 || !isNarrowed || type === "security notice";
  });

  const shown = new Set(results);
  const linked = target && target !== main ? pageEntries.filter((entry) => target.contains(entry.element)) : [];
  for (const element of all(".outside", Element)) element.classList.remove("outside");
  if (linked.length > 0 && !linked.some((entry) => shown.has(entry))) {
    for (const entry of linked) shown.add(entry);
    target?.classList.add("outside");
  }

  showOnly(pageGroups, isNarrowed ? shown : null);
  showFacets(pageFacets, view.choices, found.flatMap((entry) => (entry.labels ? [entry.labels] : [])));
  showCount(pageEntries, results);
  showActive(view, changeAndFocus);
  showUnknown(view, target ? "" : idOf(location.hash));
  highlight(results, terms);
  const isAnswered = terms.length > 0 ? results.length > 0 : results.some((entry) => entry.labels);
  one("#nothing", HTMLElement).hidden = !isNarrowed || isAnswered || shown.size > results.length;
}

/** @param {View} view */
function change(view) {
  writeAddress(view);
  show(view, null);
  if (main.getBoundingClientRect().top < 0) main.scrollIntoView();
}

/**
 * For a button that goes when it is pressed, and would take the focus with it.
 * @param {View} view
 */
function changeAndFocus(view) {
  change(view);
  main.focus({ preventScroll: true });
}

function followAddress() {
  const target = document.getElementById(idOf(location.hash));
  show(readAddress(pageFacets), target);
  returnToPlace(target);
}

searchBox.addEventListener("input", () => change({ ...current, query: searchBox.value }));
for (const facet of pageFacets) {
  for (const { box, value } of facet.options) {
    box.addEventListener("input", () => {
      const others = current.choices.filter((choice) => choice.facet !== facet || choice.value !== value);
      change({ ...current, choices: box.checked ? [...others, { facet, value }] : others });
    });
  }
}
goToResultsOnEnter(searchForm, main);
one("#clear", HTMLElement).addEventListener("click", () => changeAndFocus({ query: "", choices: [] }));
addEventListener("popstate", followAddress);
focusOnSlash(searchBox);

searchForm.hidden = pageEntries.length === 0;
form.hidden = pageFacets.every((facet) => facet.options.length === 0);
if (matchMedia("(max-width: 46rem)").matches) {
  for (const list of all("details", HTMLDetailsElement, form)) list.open = false;
}
rememberPlaces();
followAddress();
