// The dialog that shows the suggestions of a whole view before they are taken.

/** @import {Item} from "./api.js" */
import { difference } from "./diff.js";
import { counted, element, find, findAs } from "./dom.js";

const dialog = findAs("#bulk", HTMLDialogElement);
const take = findAs("#bulk-take", HTMLButtonElement);

/**
 * Taking a suggestion accepts the note, so one that has changed under its reviewer must be ticked by hand.
 * @param {Item} item
 */
const hasChanged = (item) => item.state === "changed" || item.findings.some(({ code }) => code === "stale-map");

/**
 * @param {Item[]} items
 * @param {(ticked: Item[]) => void} onTake
 */
export function offerSuggestions(items, onTake) {
  const boxes = items.map((item) => element("input", { type: "checkbox", checked: !hasChanged(item) }));
  const ticked = () => items.filter((_, i) => boxes[i].checked);
  const count = () => {
    const { length } = ticked();
    find("#bulk-take span").textContent = `Take ${counted(length, "suggestion")}`;
    take.disabled = length === 0;
  };
  const rows = items.map((item, i) => {
    const changes = item.notes.flatMap((note) => (note.suggestion ? difference(note.text, note.suggestion) : []));
    const number = element("span", { className: "soft" }, `#${item.number}`);
    const caution = hasChanged(item) ? [element("p", { className: "soft" }, "Changed since its review: read it first.")] : [];
    return element("label", {}, boxes[i], number, element("div", {}, ...changes, ...caution));
  });

  const list = find("#bulk-list");
  list.replaceChildren(...rows);
  list.onchange = count;
  take.onclick = () => onTake(ticked());
  dialog.onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    take.click();
  };
  count();
  dialog.showModal();
  list.scrollTop = 0;
}
