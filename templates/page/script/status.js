// Says, above the results, what is shown and why.
import { one } from "./dom.js";
import { optionOf } from "./filters.js";

/** @import { View } from "./address.js" */
/** @import { Entry } from "./entries.js" */

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${count === 1 ? noun : `${noun.replace(/y$/, "ie")}s`}`;
}

/**
 * @param {Entry[]} entries
 * @param {Entry[]} results
 */
export function showCount(entries, results) {
  const notes = results.filter((entry) => entry.labels).length;
  const parts = [`${notes} of ${counted(entries.filter((entry) => entry.labels).length, "note")}`];
  const others = results.filter((entry) => !entry.labels).map((entry) => entry.type);
  for (const type of new Set(others)) parts.push(counted(others.filter((other) => other === type).length, type));
  one("#count", HTMLElement).textContent = parts.join(", ");
}

/**
 * Names the search and each filter, on a button that removes it.
 * @param {View} view
 * @param {(view: View) => void} change
 */
export function showActive(view, change) {
  const active = view.choices.map((choice) => ({
    name: `${choice.facet.title}: ${optionOf(choice)?.title ?? choice.value}`,
    without: { ...view, choices: view.choices.filter((other) => other !== choice) },
  }));
  if (view.query.trim()) active.unshift({ name: `Search: ${view.query}`, without: { ...view, query: "" } });
  const buttons = active.map(({ name, without }) => {
    const button = document.createElement("button");
    button.textContent = name;
    button.ariaLabel = `Remove ${name}`;
    button.addEventListener("click", () => change(without));
    return button;
  });
  one("#active", HTMLElement).replaceChildren(...buttons);
  one("#status", HTMLElement).classList.toggle("idle", active.length === 0);
}

/**
 * Names what the address asks for and the page does not have.
 * @param {View} view
 * @param {string} missingID
 */
export function showUnknown({ choices }, missingID) {
  const unknown = choices.filter((choice) => !optionOf(choice));
  const sentences = unknown.map(({ facet, value }) => `No note here has the ${facet.title} “${value}”.`);
  if (missingID) sentences.push(`The link points to “${missingID}”, which is not on this page.`);
  const notice = one("#unknown", HTMLElement);
  notice.textContent = sentences.join(" ");
  notice.hidden = sentences.length === 0;
}
