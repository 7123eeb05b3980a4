// The dialog in which kinds or SIGs are picked.

/** @import {Choice} from "./api.js" */
import { element, find, findAs } from "./dom.js";

const dialog = findAs("#picker", HTMLDialogElement);
const search = findAs("#picker-search", HTMLInputElement);
const list = find("#choices");

/**
 * @param {string} title
 * @param {Choice[]} offered
 * @param {string[]} chosen
 * @param {(chosen: string[]) => void} onChange
 */
export function pick(title, offered, chosen, onChange) {
  const unlisted = chosen.filter((name) => !offered.some((choice) => choice.name === name));
  const choices = [...unlisted.map((name) => ({ name, title: name })), ...offered];
  const ticked = new Set(chosen);
  let marked = 0;

  /** @param {Choice} choice */
  const row = ({ name, title }) => {
    const box = element("input", { type: "checkbox", checked: ticked.has(name) });
    box.onchange = () => {
      if (!ticked.delete(name)) ticked.add(name);
      onChange([...ticked]);
    };
    return element("label", {}, box, name, element("span", { className: "soft" }, title));
  };
  /** @param {number} index */
  const mark = (index) => {
    marked = Math.max(0, Math.min(index, list.children.length - 1));
    for (const [i, label] of [...list.children].entries()) label.classList.toggle("marked", i === marked);
    list.children[marked]?.scrollIntoView({ block: "nearest" });
  };
  const narrow = () => {
    const typed = search.value.trim().toLowerCase();
    /** @param {Choice} choice */
    const position = (choice) => `${choice.name} ${choice.title}`.toLowerCase().indexOf(typed);
    const matches = choices.filter((choice) => position(choice) >= 0).sort((a, b) => position(a) - position(b));
    list.replaceChildren(...matches.map(row));
    mark(0);
  };

  search.oninput = narrow;
  search.onkeydown = (event) => {
    if (event.key === "ArrowDown") mark(marked + 1);
    else if (event.key === "ArrowUp") mark(marked - 1);
    else if (event.key === "Enter") {
      list.children[marked]?.querySelector("input")?.click();
      dialog.close();
    } else return;
    event.preventDefault();
  };
  find("#picker-title").textContent = title;
  search.value = "";
  narrow();
  dialog.showModal();
}
