// Draws what a search of all releases finds.
import { linkTo, make } from "./dom.js";
import { articleOf, listOf } from "./lists.js";
import { searchCatalogue } from "./search.js";
import { counted } from "./status.js";

/** @import { Catalogue, Change, Dependency, Release, Turn, Update } from "./catalogue.js" */
/** @import { Term } from "./query.js" */

/** Up to so many dependencies stand before the changes, which could bury them. */
const fewDependencies = 3;
/** A dependency's earlier updates are folded. */
const updatesInSight = 4;

/**
 * @param {Turn} turn
 * @param {Release} release
 */
function drawTurn(turn, release) {
  const item = make("li", turn.class, `${turn.words} `, linkTo(release.address + (turn.fragment ?? ""), release.name));
  if (turn.by) item.append(" via ", linkTo(turn.by.address, turn.by.text));
  return item;
}

/**
 * @param {Catalogue} catalogue
 * @param {Change} change
 */
function drawChange({ releases, entries }, change) {
  const articles = change.entries.map((entry) => articleOf(entries[entry]));
  for (const article of articles.slice(change.leading)) article.classList.add("reworded");
  const turns = change.turns.map((turn) => drawTurn(turn, releases[turn.release]));
  const others = (change.others ?? []).flatMap(({ address, text }) => [" ", linkTo(address, text)]);
  if (articles.length === 0) articles.push(make("article", "", make("p", "", "No release announced", ...others, ".")));
  else if (others.length > 0) turns.push(make("li", "", "Also known as", ...others));
  return make("div", "result", ...articles, make("ul", "turns", ...turns.flatMap((turn) => [turn, " "])));
}

/** @param {Update} update */
function describeUpdate({ manifest, from, to }) {
  const where = manifest ? ` (${manifest})` : "";
  if (from && to) return `${from} → ${to}${where}`;
  return to ? `Added ${to}${where}` : `Removed ${from ?? ""}${where}`;
}

/**
 * @param {Catalogue} catalogue
 * @param {Dependency} dependency
 */
function drawDependency({ releases }, { path, updates }) {
  const items = updates.map((update) => {
    const { name, address } = releases[update.release];
    const link = linkTo(`${address}?${new URLSearchParams({ q: path })}#dependencies`, name);
    return make("li", "", `${describeUpdate(update)} in `, link, " ");
  });
  const result = make("div", "result", make("code", "", path), " ", make("ul", "turns", ...items.slice(0, updatesInSight)));
  const earlier = items.slice(updatesInSight);
  if (earlier.length > 0) {
    result.append(make("details", "", make("summary", "", `${counted(earlier.length, "earlier update")} `), make("ul", "turns", ...earlier)));
  }
  return result;
}

/**
 * Returns the summary of what it has drawn.
 * @param {HTMLElement} place
 * @param {Catalogue} catalogue
 * @param {Term[]} terms
 */
export function drawResults(place, catalogue, terms) {
  const { changes, dependencies } = searchCatalogue(catalogue, terms);
  const sections = [];
  if (changes.length > 0) {
    const list = listOf("changes", changes, (change) => drawChange(catalogue, change), terms);
    sections.push(make("section", "", make("h2", "", "Changes"), ...list));
  }
  if (dependencies.length > 0) {
    const list = listOf("dependencies", dependencies, (dependency) => drawDependency(catalogue, dependency), terms);
    sections.push(make("section", "", make("h2", "", "Dependencies"), ...list));
  }
  if (dependencies.length <= fewDependencies) sections.reverse();
  if (sections.length === 0) sections.push(make("p", "nothing", "Nothing that a release has announced matches. Try fewer words."));
  place.replaceChildren(...sections);
  return counted(changes.length + dependencies.length, "result");
}
