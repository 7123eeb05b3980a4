// The index of a site: ties the form and the address to the overview, a search, or an upgrade.
import { idOf, pushHistory, replaceHistory } from "./address.js";
import { loadCatalogue } from "./catalogue.js";
import { focusOnSlash, goToResultsOnEnter, one } from "./dom.js";
import { drawGuide } from "./guide.js";
import { highlightLists } from "./lists.js";
import { rememberPlaces, returnToPlace, savePlace } from "./place.js";
import { drawResults } from "./results.js";
import { termsOf } from "./search.js";

/** @import { Catalogue } from "./catalogue.js" */
/** @import { Term } from "./query.js" */
/** @typedef {{query: string, from: string, to: string}} Question With both a query and a start, it searches that upgrade. */

const ask = one("#ask", HTMLFormElement);
const words = one("#search", HTMLInputElement);
const fromChoice = one("#from", HTMLSelectElement);
const toChoice = one("#to", HTMLSelectElement);
const answer = one("#answer", HTMLElement);
const latest = toChoice.dataset.latest ?? "";
const siteTitle = document.title;
let asked = 0;

/**
 * Finds the release that someone means, with or without what its tag has before the version.
 * @param {string} written
 */
function releaseNamed(written) {
  /** @param {string} name */
  const versionOf = (name) => name.toLowerCase().replace(/^.*?(?=\d+\.\d)|^v/, "");
  const given = written.trim().replaceAll(" ", "+"); // an address reads a plus as a space
  const names = [...toChoice.options].map((option) => option.value);
  const version = given.toLowerCase().replace(/^v/, ""); // with any other prefix, it is another package's tag
  return names.find((name) => name === given) ?? names.find((name) => versionOf(name) === version) ?? given;
}

/** @returns {Question} */
function questionInAddress() {
  const given = new URLSearchParams(location.search);
  return { query: given.get("q") ?? "", from: releaseNamed(given.get("from") ?? ""), to: releaseNamed(given.get("to") || latest) };
}

let question = questionInAddress();

/**
 * Draws the answer, and returns its summary.
 * @param {Catalogue} catalogue
 * @param {Term[]} terms
 */
function drawAnswer(catalogue, terms) {
  const { from, to } = question;
  if (!from) return drawResults(answer, catalogue, terms);
  const [start, end] = [from, to].map((name) => catalogue.releases.findIndex((release) => release.name === name));
  if (start >= 0 && end > start) return drawGuide(answer, { catalogue, from: start, to: end, terms });
  answer.replaceChildren();
  return Math.min(start, end) < 0 ? `This site has no release ${start < 0 ? from : to}.` : `Choose a version after ${from}.`;
}

/** Resolves to false if another question has overtaken this one. */
async function showAnswer() {
  const turn = ++asked;
  const { query, from, to } = question;
  const isAsked = query.trim() !== "" || from !== "";
  const summary = one("#count", HTMLElement);
  if (words.value !== query) words.value = query;
  fromChoice.value = from;
  toChoice.value = to;
  document.title = from ? `Upgrading from ${from} to ${to} · ${siteTitle}` : siteTitle;
  one("#ask .words span", HTMLElement).textContent = from ? "Search this upgrade" : "Search all releases";
  one("#overview", HTMLElement).hidden = isAsked;
  one("#status", HTMLElement).classList.toggle("idle", !isAsked);
  answer.hidden = !isAsked;
  if (!isAsked) {
    answer.replaceChildren();
    return true;
  }
  summary.textContent ||= "Loading the notes…";
  const catalogue = await loadCatalogue().catch(() => null);
  if (turn !== asked) return false;
  if (!catalogue) {
    summary.textContent = "The notes could not be loaded. Check the connection, and try again.";
    return false;
  }
  const terms = termsOf(catalogue, query);
  summary.textContent = drawAnswer(catalogue, terms);
  highlightLists(terms);
  return true;
}

/**
 * Each change is a step for Back, except that a search takes one step however many keys it has.
 * @param {Partial<Question>} change
 */
function pose(change) {
  const isTypingOn = Boolean(change.query && question.query);
  question = { ...question, ...change };
  const { query, from, to } = question;
  const parameters = [["q", query], ["from", from], ["to", from || to !== latest ? to : ""]];
  const address = new URL(location.href);
  address.search = new URLSearchParams(parameters.filter(([, value]) => value)).toString();
  address.hash = "";
  if (isTypingOn) {
    replaceHistory(null, address.href);
  } else {
    savePlace();
    pushHistory(address.href);
  }
  showAnswer();
  if (ask.getBoundingClientRect().bottom < 0) scrollTo(0, 0);
}

async function followAddress() {
  question = questionInAddress();
  if (await showAnswer()) returnToPlace(document.getElementById(idOf(location.hash)));
}

words.addEventListener("input", () => pose({ query: words.value }));
fromChoice.addEventListener("change", () => pose({ from: fromChoice.value }));
toChoice.addEventListener("change", () => pose({ to: toChoice.value }));
ask.addEventListener("focusin", () => loadCatalogue().catch(() => {})); // an answer will try again, and tell
one("#clear", HTMLElement).addEventListener("click", () => {
  pose({ query: "", from: "", to: latest });
  words.focus();
});
addEventListener("popstate", followAddress);
goToResultsOnEnter(ask, answer);
focusOnSlash(words);

ask.hidden = false;
rememberPlaces();
followAddress();
