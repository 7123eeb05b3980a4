// The index of a site: ties the form and the address to the list of releases, a search, or an upgrade.
import { replaceHistory } from "./address.js";
import { drawResults, drawUpgrade } from "./answers.js";
import { loadCatalogue, searchablesOf } from "./catalogue.js";
import { focusOnSlash, one } from "./dom.js";
import { matches, parseQuery } from "./query.js";
import { upgradeBetween } from "./upgrade.js";

/** @import { Catalogue } from "./catalogue.js" */
/** @typedef {{query: string, from: string, to: string}} Question */

const ask = one("#ask", HTMLFormElement);
const words = one("#search", HTMLInputElement);
const fromChoice = one("#from", HTMLSelectElement);
const toChoice = one("#to", HTMLSelectElement);
const answer = one("#answer", HTMLElement);
const latest = toChoice.dataset.latest ?? "";
let asked = 0;

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Draws the answer, and returns its summary.
 * @param {Catalogue} catalogue
 * @param {Question} question
 */
function drawAnswer(catalogue, { query, from, to }) {
  if (query.trim()) {
    const searched = searchablesOf(catalogue);
    const terms = parseQuery(query, searched);
    const found = searched.filter((item) => matches(item, terms)).map(({ listing }) => listing);
    drawResults(answer, catalogue, found, terms);
    return counted(found.length, "result");
  }
  const [start, end] = [from, to].map((name) => catalogue.releases.findIndex((release) => release.name === name));
  if (start < 0 || end <= start) {
    answer.replaceChildren();
    return Math.min(start, end) < 0 ? `This site has no release ${start < 0 ? from : to}.` : `Choose a version after ${from}.`;
  }
  const upgrade = upgradeBetween(catalogue, start, end);
  drawUpgrade(answer, catalogue, upgrade);
  const loss = upgrade.lost.length > 0 ? `, ${upgrade.lost.length} lost` : "";
  return `From ${from} to ${to}: ${counted(upgrade.brought.length, "change")}${loss}`;
}

/** @param {Question} question */
async function showAnswer(question) {
  const turn = ++asked;
  const isAsked = question.query.trim() !== "" || question.from !== "";
  const summary = one("#count", HTMLElement);
  if (words.value !== question.query) words.value = question.query;
  fromChoice.value = question.from;
  toChoice.value = question.to;
  one("#lines", HTMLElement).hidden = isAsked;
  one("#status", HTMLElement).classList.toggle("idle", !isAsked);
  answer.hidden = !isAsked;
  if (!isAsked) return;
  summary.textContent ||= "Loading the notes…";
  try {
    const catalogue = await loadCatalogue();
    if (turn === asked) summary.textContent = drawAnswer(catalogue, question);
  } catch {
    summary.textContent = "The notes could not be loaded. Check the connection, and try again.";
  }
}

/** @param {Partial<Question>} given */
function pose({ query = "", from = "", to = toChoice.value || latest }) {
  const address = new URL(location.href);
  address.search = new URLSearchParams(query ? [["q", query]] : from ? [["from", from], ["to", to]] : []).toString();
  replaceHistory(null, address.href);
  showAnswer({ query, from, to });
}

function showAddress() {
  const given = new URLSearchParams(location.search);
  showAnswer({ query: given.get("q") ?? "", from: given.get("from") ?? "", to: given.get("to") ?? latest });
}

words.addEventListener("input", () => pose({ query: words.value }));
for (const choice of [fromChoice, toChoice]) choice.addEventListener("change", () => pose({ from: fromChoice.value }));
ask.addEventListener("focusin", () => loadCatalogue().catch(() => {})); // an answer will try again, and tell
ask.addEventListener("submit", (event) => event.preventDefault());
one("#clear", HTMLElement).addEventListener("click", () => {
  pose({});
  words.focus();
});
addEventListener("popstate", showAddress);
focusOnSlash(words);

ask.hidden = false;
showAddress();
