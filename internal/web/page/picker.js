// The dialog in which kinds or SIGs are picked.

/** @import {Choice} from "./api.js" */
import { element, find, findAs } from "./dom.js";

const dialog = findAs("#picker", HTMLDialogElement);
const search = findAs("#picker-search", HTMLInputElement);
const list = find("#choices");

/**
 * @typedef {object} Picking
 * @property {string} title
 * @property {Choice[]} offered
 * @property {boolean} isUsuallyOne makes Enter replace what is chosen, until something is ticked
 * @property {() => string[]} chosen
 * @property {(names: string[]) => void} choose
 */

/**
 * The choices that match, best first, and then what was typed as a new one.
 * @param {Choice[]} choices
 * @param {string} typed
 * @returns {Choice[]}
 */
function matching(choices, typed) {
  const words = typed.trim().toLowerCase();
  const name = words.replace(/[\s,]+/g, "-");
  /** @param {Choice} choice */
  const position = (choice) => (choice.name === name ? 0 : `  ${choice.name} ${choice.title}`.toLowerCase().indexOf(words));
  const matches = choices.filter((choice) => position(choice) >= 0).sort((a, b) => position(a) - position(b));
  const isNew = name !== "" && !choices.some((choice) => choice.name === name);
  return isNew ? [...matches, { name, title: "New: not in use yet" }] : matches;
}

/** @param {Picking} picking */
export function pick({ title, offered, isUsuallyOne, chosen, choose }) {
  let enterReplaces = isUsuallyOne;
  /** @type {Choice[]} */
  let shown = [];
  /** The index of the row that Enter acts on, or -1. */
  let marked = -1;

  const drawHint = () => {
    find("#picker-effect").textContent = enterReplaces ? "makes the marked one the only one" : "adds or removes the marked one";
  };
  /** @param {string} name */
  const toggle = (name) => {
    enterReplaces = false;
    drawHint();
    choose(chosen().includes(name) ? chosen().filter((other) => other !== name) : [...chosen(), name]);
  };
  /** @param {Choice} choice */
  const row = ({ name, title }) => {
    const box = element("input", { type: "checkbox", checked: chosen().includes(name), onchange: () => toggle(name) });
    return element("label", {}, box, name, element("span", { className: "soft" }, title));
  };
  /** @param {number} index */
  const mark = (index) => {
    marked = Math.max(-1, Math.min(index, shown.length - 1));
    for (const [i, label] of [...list.children].entries()) label.classList.toggle("marked", i === marked);
    list.children[marked]?.scrollIntoView({ block: "nearest" });
  };
  const narrow = () => {
    const ticked = chosen().map((name) => offered.find((choice) => choice.name === name) ?? { name, title: name });
    shown = matching([...ticked, ...offered.filter((choice) => !ticked.includes(choice))], search.value);
    list.replaceChildren(...shown.map(row));
    mark(search.value.trim() === "" ? -1 : 0);
  };
  const restart = () => {
    search.value = "";
    narrow();
  };
  /** @param {boolean} staysOpen */
  const enter = (staysOpen) => {
    const name = shown[marked]?.name;
    if (name && enterReplaces && !staysOpen) choose([name]);
    else if (name) toggle(name);
    if (staysOpen) restart();
    else dialog.close();
  };

  search.oninput = narrow;
  search.onkeydown = (event) => {
    if (event.isComposing) return;
    if (event.key === "ArrowDown") mark(marked + 1);
    else if (event.key === "ArrowUp") mark(marked - 1);
    else if (event.key === "Enter") enter(event.shiftKey);
    else return;
    event.preventDefault();
  };
  find("#picker-title").textContent = title;
  drawHint();
  restart();
  dialog.showModal();
}

export function closePicker() {
  dialog.close();
}
