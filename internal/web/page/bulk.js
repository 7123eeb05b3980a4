// The dialog that shows the suggestions of a whole view before they are taken.

/** @import {Item} from "./api.js" */
import { difference } from "./diff.js";
import { counted, element, find, findAs } from "./dom.js";

const dialog = findAs("#bulk", HTMLDialogElement);
const take = findAs("#bulk-take", HTMLButtonElement);

/**
 * @param {Item[]} items
 * @param {(ticked: Item[]) => void} onTake
 */
export function offerSuggestions(items, onTake) {
  const boxes = items.map(() => element("input", { type: "checkbox", checked: true }));
  const ticked = () => items.filter((_, i) => boxes[i].checked);
  const count = () => {
    const { length } = ticked();
    find("#bulk-take span").textContent = `Take ${counted(length, "suggestion")}`;
    take.disabled = length === 0;
  };
  const rows = items.map((item, i) => {
    const changes = item.notes.flatMap((note) => (note.suggestion ? difference(note.text, note.suggestion) : []));
    const number = element("span", { className: "soft" }, `#${item.number}`);
    return element("label", {}, boxes[i], number, element("div", {}, ...changes));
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
