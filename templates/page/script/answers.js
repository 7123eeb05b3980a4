// Draws the notes that a search or an upgrade finds.
import { all } from "./dom.js";
import { highlight } from "./highlight.js";
import { withoutAccents } from "./query.js";

/** @import { Catalogue, Listing } from "./catalogue.js" */
/** @import { Term } from "./query.js" */
/** @import { Found } from "./upgrade.js" */

/** More notes than this wait for a button, which keeps typing quick. */
const notesAtOnce = 100;

/**
 * @param {string} name
 * @param {string} className
 * @param {...(string | Node)} children
 */
function make(name, className, ...children) {
  const element = document.createElement(name);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * The markup is relnotes' own, with other people's text escaped.
 * @param {Listing} listing
 * @param {Node} [remark] ends its footer
 */
function articleOf(listing, remark) {
  const holder = document.createElement("template");
  holder.innerHTML = listing.html;
  const [article] = all("article", HTMLElement, holder.content);
  article.classList.add(`is-${listing.role}`);
  if (remark) article.querySelector("footer")?.append(remark);
  return article;
}

/**
 * @param {string} before
 * @param {import("./catalogue.js").Release} release
 */
function releaseLink(before, { name, address }) {
  const link = make("a", "brought", before + name);
  link.setAttribute("href", address);
  return link;
}

/**
 * @template T
 * @param {HTMLElement} section
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} draw
 * @param {() => void} [onDrawn]
 */
function fill(section, items, draw, onDrawn) {
  section.append(...items.slice(0, notesAtOnce).map(draw));
  const rest = items.slice(notesAtOnce);
  if (rest.length > 0) {
    const button = make("button", "rest", `Show more (${rest.length} left)`);
    button.onclick = () => {
      const last = button.previousElementSibling;
      button.remove();
      fill(section, rest, draw, onDrawn);
      last?.nextElementSibling?.querySelector("a")?.focus({ preventScroll: true });
    };
    section.append(button);
  }
  onDrawn?.();
  return section;
}

/**
 * @param {HTMLElement} place
 * @param {Catalogue} catalogue
 * @param {Listing[]} listings
 * @param {Term[]} terms
 */
export function drawResults(place, { releases }, listings, terms) {
  const section = make("section", "notes");
  place.replaceChildren(listings.length > 0 ? section : make("p", "nothing", "Nothing matches. Try fewer words."));
  /** @param {Listing} listing */
  const draw = (listing) => {
    const fixedIn = listing.role === "notice" ? (listing.releases ?? []).map((at) => releaseLink(" ", releases[at])) : [];
    return articleOf(listing, fixedIn.length > 0 ? make("span", "also", "In", ...fixedIn) : undefined);
  };
  fill(section, listings, draw, () => {
    const shown = all("article", HTMLElement, section);
    highlight(shown.map((element) => ({ element, text: withoutAccents(element.textContent), links: [] })), terms);
  });
}

/**
 * @param {HTMLElement} place
 * @param {Catalogue} catalogue
 * @param {{brought: Found[], lost: Found[]}} upgrade
 */
export function drawUpgrade(place, { releases, headings }, { brought, lost }) {
  /** @type {(title: string, className: string, found: Found[], before?: string) => HTMLElement[]} */
  const section = (title, className, found, before = "") => {
    const heading = make("h2", "", `${title} `, make("span", "tally", String(found.length)));
    /** @param {Found} one */
    const draw = ({ listing, release }) => articleOf(listing, release >= 0 ? releaseLink(before, releases[release]) : undefined);
    return found.length > 0 ? [fill(make("section", className, heading), found, draw)] : [];
  };
  /** @type {(...roles: string[]) => Found[]} */
  const withRole = (...roles) => brought.filter(({ listing }) => roles.includes(listing.role)).sort((a, b) => a.release - b.release);
  const steps = withRole("urgent", "deprecation");
  const others = withRole("note");
  const sections = [
    ...section("What You Would Lose", "security", lost, "Back in "),
    ...section("Important Security Information", "security", withRole("notice")),
    ...[...new Set(steps.map(({ release }) => release))].flatMap((at) =>
      section(`Before You Upgrade: ${releases[at].name}`, "urgent", steps.filter(({ release }) => release === at))),
    ...headings.flatMap((heading) => section(heading, "notes", others.filter(({ listing }) => listing.heading === heading))),
  ];
  place.replaceChildren(...(sections.length > 0 ? sections : [make("p", "nothing", "No user-facing changes.")]));
}
