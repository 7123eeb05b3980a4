// Remembers the reader's place for Reload and Back. The browser would remember a distance from the top,
// which means another note once lists are folded again, or notes out of sight have only an estimated height.
import { replaceHistory } from "./address.js";
import { all } from "./dom.js";

/**
 * @typedef {object} Place
 * @property {string} id Of the first part of the page that is in sight.
 * @property {number} top Its distance from the top of the window.
 * @property {number[]} open Which of the folds are open.
 * @property {Record<string, number>} drawn How long each list that is drawn in parts had become.
 */

const folds = () => all("main details", HTMLDetailsElement);

export function savePlace() {
  const parts = all("header[id], main :is(article, .extra, .result, .release, .line)[id]", HTMLElement);
  const part = parts.find((part) => !part.hidden && part.getBoundingClientRect().bottom > 0);
  if (!part) return;
  /** @type {Place} */
  const place = {
    id: part.id,
    top: part.getBoundingClientRect().top,
    open: folds().flatMap((fold, index) => (fold.open ? [index] : [])),
    drawn: Object.fromEntries(all("[data-list]", HTMLElement).map((list) => [list.dataset.list, list.childElementCount])),
  };
  replaceHistory(place, location.href);
}

/**
 * How many items a list had when the reader left this place.
 * @param {string} list
 * @returns {number}
 */
export function drawnBefore(list) {
  return history.state?.drawn?.[list] ?? 0;
}

export function rememberPlaces() {
  history.scrollRestoration = "manual";
  let timer = 0;
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(savePlace, 150);
  });
  addEventListener("click", (event) => {
    if (event.target instanceof Element && event.target.closest("a, .rest")) savePlace();
  });
  addEventListener("beforeunload", savePlace);
}

/**
 * Gives the notes around an element their true height now, so that nothing moves once they are in sight.
 * @param {HTMLElement} element
 */
function layOutAround(element) {
  const reach = 40;
  const parts = all("main :is(section, article):not([hidden])", HTMLElement);
  const index = parts.indexOf(element);
  for (const part of parts.slice(Math.max(0, index - reach), index + reach)) part.style.contentVisibility = "visible";
}

/**
 * Goes back to the remembered place, or else to what the address links to.
 * @param {HTMLElement | null} target
 */
export function returnToPlace(target) {
  /** @type {Place | null} */
  const place = history.state;
  const part = place && document.getElementById(place.id);
  if (place && part) {
    for (const [index, fold] of folds().entries()) fold.open = place.open.includes(index);
    layOutAround(part);
    scrollBy(0, part.getBoundingClientRect().top - place.top);
  } else if (target) {
    layOutAround(target);
    target.scrollIntoView();
  }
}
