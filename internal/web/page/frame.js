// Draws what surrounds the note: the release, the progress, the alerts, and the page with no note on it.

/** @import {Item, Overview} from "./api.js" */
/** @import {Store} from "./store.js" */
import { connection } from "./api.js";
import { counted, element, find, findAs } from "./dom.js";
import { isNarrowed } from "./view.js";

const maxFailuresShown = 3;

/** @param {Overview} overview */
export function drawRelease({ repository, name, from, to, maps, warnings }) {
  const release = name || `${from}..${to}`;
  document.title = `Review ${repository.name} ${release}`;
  find("#repository").textContent = repository.name;
  find("#release").textContent = release;
  find("#maps").textContent = maps;
  find("#warnings").hidden = warnings.length === 0;
  find("#warnings summary").textContent = `${counted(warnings.length, "warning")} about the release`;
  find("#warnings ul").replaceChildren(...warnings.map((warning) => element("li", {}, warning)));
}

/** @param {Store} store */
function progressOf(store) {
  const items = [...store.items.values()];
  const done = items.filter((item) => store.stateOf(item) === "done").length;
  const left = items.filter((item) => store.isLeft(item)).length;
  return { done, left, total: done + left };
}

/**
 * @param {Store} store
 * @param {Item[]} inView
 */
export function drawProgress(store, inView) {
  const { done, total } = progressOf(store);
  const bar = findAs("#progress", HTMLProgressElement);
  bar.max = Math.max(total, 1);
  bar.value = done;
  find("#progress-text").textContent = `${done} of ${total} done`;
  const left = inView.filter((item) => store.isLeft(item)).length;
  find("#count").textContent = left === inView.length ? `${left} left` : `${left} left of ${inView.length}`;

  const unsaved = store.unsaved().length;
  const saving = find("#saving");
  if (store.isWriting()) saving.textContent = "Saving…";
  else if (unsaved > 0) saving.replaceChildren(element("a", { href: "?state=unsaved" }, `${unsaved} not saved`));
  else saving.textContent = "All saved";
}

/** @param {...(Node | string)} children */
export const alertLine = (...children) => element("p", { className: "alert" }, ...children);

/**
 * @param {Store} store
 * @param {string} trouble with the last thing that was asked for, or ""
 */
export function drawAlerts(store, trouble) {
  const lines = trouble ? [alertLine(trouble)] : [];
  if (connection.isLost) {
    const advice = "Your edits stay in this browser. Start relnotes review again, and open the address that it prints.";
    lines.push(alertLine(element("strong", {}, "The server does not answer. "), advice));
  }
  if (!store.drafts.areStored) {
    lines.push(alertLine("This browser refuses to store edits, so those that are not saved end with this tab."));
  }
  for (const [number, reason] of [...store.failures].slice(0, maxFailuresShown)) {
    const link = element("a", { href: `#pr-${number}` }, "Show it");
    lines.push(alertLine(element("strong", {}, `#${number} was not saved: `), `${reason.replace(/\.$/, "")}. `, link));
  }
  const others = store.failures.size - maxFailuresShown;
  if (others > 0) lines.push(alertLine(`Not saved either: ${counted(others, "more pull request")}.`));

  // A screen reader reads an alert out each time that it is drawn.
  const alerts = find("#alerts");
  if (alerts.textContent !== lines.map((line) => line.textContent).join("")) alerts.replaceChildren(...lines);
}

/**
 * @param {Store} store
 * @param {Item[]} inView
 */
function restingWords(store, inView) {
  const { left, total } = progressOf(store);
  const unsaved = store.unsaved().length;
  const remainder = `${counted(left, "pull request")} left to review in this release.`;
  if (store.isWriting()) return ["Saving…", ""];
  if (inView.some((item) => store.isLeft(item))) return ["Not done yet", remainder];
  if (inView.length === 0 && isNarrowed()) return ["Nothing matches this view", remainder];
  if (unsaved > 0) return ["Not all saved", `The edits to ${counted(unsaved, "pull request")} are not in the document yet.`];
  if (total === 0) return ["Nothing to review", "No pull request in this range has a note or needs one."];
  if (left > 0) return ["This view is done", remainder];
  return ["All done", `Every note is accepted. Commit ${store.overview.maps} to keep the work.`];
}

/**
 * @param {Store} store
 * @param {Item[]} inView
 */
export function drawRest(store, inView) {
  const [title, text] = restingWords(store, inView);
  find("#rest-title").textContent = title;
  find("#rest-text").textContent = text;
}
