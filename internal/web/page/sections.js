// Draws the parts of the current note that are only read.

/** @import {Detail, Entry, Finding, Form, Item, Note, Preview} from "./api.js" */
import { difference } from "./diff.js";
import { element, find, tag } from "./dom.js";

const stateTags = {
  new: ["New", "sig"],
  changed: ["Changed", "urgent"],
  done: ["Done", "good"],
  optional: ["Needs no review", ""],
};

const repeatMark = "[the note]";

/** @type {(text: string, style?: string) => HTMLElement} */
const words = (text, style = "") => element("p", { className: `words ${style}` }, text);

/** @param {Note[]} notes */
const textOf = (notes) => notes.map((note) => note.text).join("\n");

/**
 * Fills a section, and hides it if there is nothing to show.
 * @param {string} section
 * @param {HTMLElement[]} children
 */
function fill(section, children) {
  find(section).hidden = children.length === 0;
  find(`${section} > :last-child`).replaceChildren(...children);
}

/** @param {Item} item */
export function drawHead(item) {
  const link = element("a", { id: "link", target: "_blank" }, `#${item.number}`);
  if (/^https?:\/\//.test(item.url)) link.href = item.url;
  const [state, style] = stateTags[item.state];
  const corrected = item.corrected ? [tag("Corrected")] : [];
  find("#byline").replaceChildren(link, element("span", {}, item.author), tag(state, style), ...corrected);
  find("#title").textContent = item.title;
}

/**
 * Shows the author's words unless the editor does.
 * @param {Note[]} written
 * @param {Form} form
 */
export function drawWritten(written, form) {
  const shown = written.length > 0 ? written.map((note) => words(note.text)) : [words("No note.", "soft")];
  fill("#written", textOf(written) === textOf(form.notes) ? [] : shown);
}

/** @param {Detail} detail */
export function drawContext(detail) {
  const changes = detail.differences.flatMap(({ what, before, after }) => [
    element("h4", {}, what),
    difference(before, after, 80),
  ]);
  fill("#changes", changes);
  fill("#labels", detail.labels.map((label) => tag(label)));
  const description = withoutRepeats(withoutComments(detail.description), detail.written);
  fill("#description", description && description !== repeatMark ? [words(description)] : []);
  find("#description > div").scrollTop = 0;
  fill("#explain", detail.explain.map((line) => words(line)));
  find("#map").hidden = detail.maps.length === 0;
  const maps = detail.maps.flatMap(({ name, text }) => [element("p", {}, name), element("pre", {}, text)]);
  find("#map div").replaceChildren(...maps);
}

/**
 * Leaves out a template's instructions, which GitHub does not show either.
 * @param {string} description
 */
function withoutComments(description) {
  const shown = description.replaceAll("\r\n", "\n").replace(/^ {0,3}<!--.*?-->/gms, "");
  return shown.replace(/\n\s*\n/g, "\n\n").trim();
}

/**
 * Shortens each block that says only what a note says, since that is on show already.
 * @param {string} description
 * @param {Note[]} written
 */
function withoutRepeats(description, written) {
  /** @param {string} text */
  const plain = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
  const said = written.map((note) => plain(note.text));
  const block = /^ {0,3}(`{3,}|~{3,})[^\n]*\n(.*?)^ {0,3}\1/gms;
  return description.replace(block, (whole, _, text) => (said.includes(plain(text)) ? repeatMark : whole));
}

/** @param {Entry} entry */
function entryCard(entry) {
  const body = element("div", { className: "entry" });
  body.innerHTML = entry.html; // the server renders it as it does the document, and makes it safe
  for (const link of body.querySelectorAll("a")) link.target = "_blank";
  return element("div", { className: "card" }, element("h4", {}, entry.heading), body);
}

/** @param {Finding} finding */
function findingLine({ level, code, message, fix }) {
  const advice = fix ? [element("span", { className: "soft" }, ` (${fix})`)] : [];
  return element("li", {}, tag(code, level === "error" ? "danger" : "urgent"), " ", message, ...advice);
}

/**
 * @param {Preview} preview
 * @param {Form} form that it is the preview of
 */
export function drawPreview(preview, form) {
  const absence = element("div", { className: "card absent" }, element("h4", {}, "Not in the document"), preview.reason);
  fill("#preview", preview.entries.length > 0 ? preview.entries.map(entryCard) : [absence]);
  fill("#findings", preview.findings.map(findingLine));
  const suggested = form.notes.flatMap((note, i) =>
    preview.suggestions[i] ? difference(note.text, preview.suggestions[i], 24) : [],
  );
  fill("#suggestion", suggested);
}

/** @param {string} reason */
export function drawNoPreview(reason) {
  fill("#preview", [element("div", { className: "card absent" }, `No preview: ${reason}.`)]);
  fill("#findings", []);
  fill("#suggestion", []);
}
