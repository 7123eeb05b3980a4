// The server's API and its types. Every address is relative, so it carries the page's secret.

/**
 * @typedef {{text: string, kinds: string[], sigs: string[], urgent: boolean, suggestion?: string}} Note
 * @typedef {{notes: Note[], hidden: boolean}} Form
 * @typedef {{level: "error" | "warning", code: string, message: string, fix?: string}} Finding
 * @typedef {{heading: string, html: string}} Entry
 * @typedef {{name: string, title: string}} Choice
 * @typedef {"new" | "changed" | "done" | "optional"} State
 * @typedef {{number: number, title: string, url: string, author: string, state: State, outcome: string,
 *   reason: string, heading: string, notes: Note[], sigs: string[], corrected: boolean, findings: Finding[],
 *   revision: string, form: Form, editable: boolean}} Item
 * @typedef {{repository: {name: string, url: string}, name: string, from: string, to: string, maps: string,
 *   maps_path: string, sig_name: string, kinds: Choice[], sigs: Choice[], warnings: string[], items: Item[]}} Overview
 * @typedef {{item: Item, description: string, labels: string[], explain: string[], written: Note[],
 *   differences: {what: string, before: string, after: string}[], entries: Entry[],
 *   maps: {name: string, text: string}[]}} Detail
 * @typedef {{entries: Entry[], reason: string, findings: Finding[], suggestions: string[],
 *   urgent_by_text: boolean[]}} Preview
 * @typedef {"accept" | "correct" | "suggest" | "drop" | "reopen"} Action
 * @typedef {{number: number, revision: string, action: Action, form?: Form}} Step
 * @typedef {{items: Item[], undo: string, refused: {number: number, conflict: boolean, error: string}[]}} Saved
 */

/** Fires "change" when the server is lost, or found again. */
export const connection = Object.assign(new EventTarget(), { isLost: false });

/** @param {boolean} isLost */
function setLost(isLost) {
  if (connection.isLost === isLost) return;
  connection.isLost = isLost;
  connection.dispatchEvent(new Event("change"));
}

/**
 * @template T
 * @param {string} path
 * @param {object} [body] makes it a POST
 * @returns {Promise<T>}
 */
async function request(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${path}`, body ? post : { cache: "no-store" }).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);
  // A restarted server has another secret, and answers 404 to everything.
  if (!response || response.status === 404) {
    setLost(true);
    throw new Error("the server does not answer");
  }
  setLost(false);
  if (response.ok && answer) return answer;
  const sentences = [answer?.error ?? `the server answered ${response.status}`, answer?.hint];
  throw new Error(sentences.filter(Boolean).join("; "));
}

/** @returns {Promise<Overview>} */
export const overview = () => request("review");

/** @returns {Promise<object>} once GitHub has been read */
export const refresh = () => request("refresh", {});

/** @type {(number: number) => Promise<Detail>} */
export const detail = (number) => request(`pulls/${number}`);

/** @type {(number: number, form: Form) => Promise<Preview>} */
export const preview = (number, form) => request(`pulls/${number}/preview`, form);

/** @type {(steps: Step[]) => Promise<Saved>} */
export const save = (steps) => request("save", { steps });

/** @type {(token: string) => Promise<Saved>} */
export const undo = (token) => request("undo", { undo: token });

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
