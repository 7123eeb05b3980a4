// The list of pull requests. Only the rows in sight exist, so its length costs nothing.
// An accepted row stays until the view is changed: nothing jumps, and one can step back to it.

/** @import {Item} from "./api.js" */
/** @import {Store} from "./store.js" */
import { element, find, tag } from "./dom.js";
import { hasSuggestion } from "./view.js";

// In rem.
const rowHeight = 4.5;
const headingHeight = 2;
const overscan = 10;

const stateTitles = { new: "New", changed: "Changed", done: "Done", optional: "Needs no review" };

/** @typedef {{number: number, top: number, heading: string}} Row the heading is "" unless the row is its first */

export class Queue {
  /** @type {Row[]} */
  #rows = [];
  #box = find("#queue");
  #store;
  /** @type {number | undefined} */
  current;

  /**
   * @param {Store} store
   * @param {(number: number) => void} onPick
   */
  constructor(store, onPick) {
    this.#store = store;
    this.#box.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.select(this.current)).observe(this.#box);
    // A row may be drawn again between press and release, and then no click would reach it.
    this.#box.addEventListener("mousedown", (event) => {
      const row = event.target instanceof Element && event.target.closest(".row");
      if (!row || event.button !== 0) return;
      event.preventDefault(); // onPick places the focus
      onPick(Number(row.id.slice("row-".length)));
    });
  }

  /** @param {Item[]} items */
  fill(items) {
    let bottom = 0;
    this.#rows = items.map((item, i) => {
      const heading = item.heading === items[i - 1]?.heading ? "" : item.heading;
      const top = bottom + (heading ? headingHeight : 0);
      bottom = top + rowHeight;
      return { number: item.number, top, heading };
    });
    find("#rows").style.height = `${bottom}rem`;
  }

  items() {
    return this.#rows.flatMap((row) => this.#store.items.get(row.number) ?? []);
  }

  /** @param {number | undefined} number */
  select(number) {
    this.current = number;
    const row = this.#rows.find((row) => row.number === number);
    if (row) {
      // Keeps a row in sight on either side.
      const latest = (row.top - rowHeight) * pixelsPerRem();
      const earliest = (row.top + 2 * rowHeight) * pixelsPerRem() - this.#box.clientHeight;
      this.#box.scrollTop = Math.min(latest, Math.max(earliest, this.#box.scrollTop));
    }
    this.draw();
  }

  draw() {
    const from = this.#box.scrollTop / pixelsPerRem() - overscan;
    const to = from + this.#box.clientHeight / pixelsPerRem() + 2 * overscan;
    /** @type {HTMLElement[]} */
    const drawn = [];
    this.#box.removeAttribute("aria-activedescendant");
    for (const [i, row] of this.#rows.entries()) {
      const isCurrent = row.number === this.current;
      if (!isCurrent && (row.top < from || row.top > to)) continue;
      const item = this.#store.items.get(row.number);
      if (!item) continue;
      if (row.heading) {
        const heading = element("div", { className: "row-heading", ariaHidden: "true" }, row.heading);
        drawn.push(place(heading, row.top - headingHeight, headingHeight));
      }
      const option = this.#option(item);
      option.ariaSelected = String(isCurrent);
      option.ariaPosInSet = String(i + 1);
      option.ariaSetSize = String(this.#rows.length);
      if (isCurrent) this.#box.setAttribute("aria-activedescendant", option.id);
      drawn.push(place(option, row.top, rowHeight));
    }
    find("#rows").replaceChildren(...drawn);
  }

  /** @param {Item} item */
  #option(item) {
    const state = this.#store.stateOf(item);
    const facts = element("div", { className: "row-facts" }, `#${item.number}`, ...this.#tags(item));
    return element(
      "div",
      { id: `row-${item.number}`, className: `row ${state}`, role: "option" },
      element("span", { className: "mark", role: "img", ariaLabel: stateTitles[state] }),
      facts,
      element("div", { className: "row-text" }, (item.notes[0]?.text ?? item.title).slice(0, 200)),
    );
  }

  /** @param {Item} item */
  #tags(item) {
    const store = this.#store;
    if (store.pending.has(item.number)) return [tag("saving")];
    if (store.failures.has(item.number)) return [tag("not saved", "danger")];
    if (store.isUnsaved(item.number)) return [tag("draft", "urgent")];
    const tags = [];
    if (item.state === "changed") tags.push(tag("changed", "urgent"));
    if (item.findings.some((finding) => finding.level === "error")) tags.push(tag("error", "danger"));
    if (item.corrected) tags.push(tag("corrected"));
    if (store.isLeft(item) && hasSuggestion(item)) tags.push(tag("suggestion", "quiet"));
    return tags;
  }
}

const pixelsPerRem = () => Number.parseFloat(getComputedStyle(document.documentElement).fontSize);

/** @type {(row: HTMLElement, top: number, height: number) => HTMLElement} */
function place(row, top, height) {
  row.style.top = `${top}rem`;
  row.style.height = `${height}rem`;
  return row;
}
