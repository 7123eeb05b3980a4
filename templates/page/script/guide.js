// Draws the guide to an upgrade: what to do first, what would be lost, and then all that is new.
import { linkTo, make } from "./dom.js";
import { articleOf, listOf } from "./lists.js";
import { entryMatches } from "./search.js";
import { counted } from "./status.js";
import { has, upgradeBetween } from "./upgrade.js";

/** @import { Catalogue, Fold, Release, Role } from "./catalogue.js" */
/** @import { Term } from "./query.js" */
/** @import { Found } from "./upgrade.js" */

/**
 * @typedef {{catalogue: Catalogue, from: number, to: number, terms: Term[]}} Trip
 * @typedef {{id: string, title: string, className: string, count: number, body: HTMLElement[]}} Part
 */

/** @param {Release} release */
const releaseLink = ({ name, address }) => linkTo(address, name);

/**
 * Makes the last update of a dependency start where the first one does, and cite them all.
 * @param {HTMLElement} article
 * @param {Found} found
 */
function standForEarlier(article, { move: { fold }, earlier }) {
  if (fold?.lead && !fold.isWorded) {
    const title = fold.lead + (earlier[0].start ?? "") + fold.end;
    const pieces = title.split("`").map((piece, at) => (at % 2 === 1 ? make("code", "", piece) : piece));
    article.querySelector("p")?.replaceChildren(...pieces);
  }
  const citations = citationsOf(earlier).flatMap(({ address, text }) => [linkTo(address, text), " "]);
  article.querySelector("footer")?.prepend(...citations);
}

/** @param {Fold[]} folds */
function citationsOf(folds) {
  return folds.flatMap(({ citation }) => (citation ? { text: `#${citation.number}`, address: citation.url } : []));
}

/**
 * @param {Found} found
 * @param {...(string | Node)} remark ends its footer
 */
function withRemark(found, ...remark) {
  const article = articleOf(found.listing);
  if (found.earlier.length > 0) standForEarlier(article, found);
  article.querySelector("footer")?.append(" ", make("span", "brought", ...remark));
  return article;
}

/**
 * @param {Trip} trip
 * @param {string} id
 * @param {Found[]} found
 */
function gainList({ catalogue, terms }, id, found) {
  return listOf(id, found, (gain) => withRemark(gain, releaseLink(catalogue.releases[gain.release])), terms);
}

/**
 * @param {Trip} trip
 * @param {Found} loss
 */
function drawLoss({ catalogue: { releases }, to }, loss) {
  const { name } = releases[to];
  let cause = `Never reached ${name}.`;
  if (has(loss.move.reverted ?? [], to)) cause = `Reverted in or before ${name}.`;
  if (has(loss.move.inDoubt ?? [], to)) cause = `${name} may have only a part of it, or none.`;
  if (loss.release < 0) return withRemark(loss, cause);
  const remedy = releases[loss.release];
  return withRemark(loss, cause, " ", linkTo(remedy.address, `Back in ${remedy.name}.`));
}

/**
 * Says how an upgrade can lose anything, and names the last release of the same line if that loses less.
 * @param {Trip} trip
 * @param {number} here counts what the trip loses, whatever is searched for
 */
function explainLosses({ catalogue, from, to }, here) {
  const { releases } = catalogue;
  const [start, end] = [releases[from].name, releases[to].name];
  const text = make("p", "", `${start} has these changes, and ${end} does not. `);
  text.append("That happens when a change is reverted, or when an older line gets a fix before a newer one does.");
  const last = releases.findLastIndex(({ line }) => line === releases[to].line);
  const there = upgradeBetween(catalogue, from, last).lost.length;
  if (there < here) {
    const better = releases[last].name;
    const link = linkTo(`?${new URLSearchParams({ from: start, to: better })}`, `Upgrade to ${better} instead`);
    text.append(" ", link, there === 0 ? ", and you lose nothing." : `, and you lose ${there} in place of ${here}.`);
  }
  return text;
}

/**
 * @param {Trip} trip
 * @param {Found[]} brought
 * @param {Found[]} lost
 * @param {number} lostInAll also counts the losses that a search hides
 * @returns {Part[]}
 */
function partsOf(trip, brought, lost, lostInAll) {
  /** @param {Role} role */
  const withRole = (role) => brought.filter(({ listing }) => listing.role === role).sort((a, b) => a.release - b.release);
  /** @type {(id: string, title: string, className: string, found: Found[]) => Part} */
  const gains = (id, title, className, found) => ({ id, title, className, count: found.length, body: gainList(trip, id, found) });
  const steps = gains("steps", "Before You Upgrade", "urgent", withRole("urgent"));
  steps.body.unshift(make("p", "", "These need action from you. The oldest comes first."));
  const losses = listOf("lost", lost, (loss) => drawLoss(trip, loss), trip.terms);
  if (lost.length > 0) losses.unshift(explainLosses(trip, lostInAll));
  const others = withRole("note");
  return [
    steps,
    { id: "lost", title: "What You Would Lose", className: "security", count: lost.length, body: losses },
    gains("security", "Security", "security", withRole("notice")),
    gains("deprecated", "Deprecated", "", withRole("deprecation")),
    ...trip.catalogue.headings.map((heading, at) =>
      gains(`kind${at + 1}`, heading, "", others.filter(({ listing }) => listing.heading === heading))),
  ].filter((part) => part.count > 0);
}

/** @param {Part} part */
const titleOf = ({ title, count }) => [`${title} `, make("span", "tally", String(count))];

/**
 * Returns the summary of what it has drawn.
 * @param {HTMLElement} place
 * @param {Trip} trip
 */
export function drawGuide(place, trip) {
  const { catalogue, from, to, terms } = trip;
  const whole = upgradeBetween(catalogue, from, to);
  /** @param {Found} found */
  const isWanted = ({ entry, earlier }) => entryMatches(catalogue, entry, citationsOf(earlier), terms);
  const brought = whole.brought.filter(isWanted);
  const lost = whole.lost.filter(isWanted);
  const parts = partsOf(trip, brought, lost, whole.lost.length);
  const ends = `${catalogue.releases[from].name} to ${catalogue.releases[to].name}`;
  const contents = make("nav", "", ...parts.map((part) => linkTo(`#${part.id}`, ...titleOf(part))));
  contents.ariaLabel = "Sections";
  place.replaceChildren(make("div", "title", make("h2", "", `Upgrading from ${ends}`), contents));
  for (const part of parts) {
    const section = make("section", part.className, make("h3", "", ...titleOf(part)), ...part.body);
    section.id = part.id;
    place.append(section);
  }
  const isSearched = terms.length > 0;
  if (parts.length === 0) place.append(make("p", "nothing", isSearched ? "Nothing in this upgrade matches." : "No user-facing changes."));
  const share = isSearched ? `${brought.length} of ` : "";
  const loss = lost.length > 0 ? `, ${lost.length} lost` : "";
  return `From ${ends}: ${share}${counted(whole.brought.length, "change")}${loss}`;
}
