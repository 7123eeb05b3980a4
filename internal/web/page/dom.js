// Builds and finds elements. Strings become text nodes, so other people's words stay text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/**
 * @template {HTMLElement} T
 * @param {string} selector
 * @param {new () => T} type
 */
export function findAs(selector, type) {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/** @param {string} selector */
export const find = (selector) => findAs(selector, HTMLElement);

/** @type {(text: string, style?: string) => HTMLElement} */
export const tag = (text, style = "") => element("span", { className: `tag ${style}` }, text);

/** @param {string} key */
export const keycap = (key) => element("kbd", { ariaHidden: "true" }, key);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Tells what just happened, beside the buttons and to a screen reader.
 * @param {string} message
 */
export function say(message) {
  find("#status").textContent = message;
}
