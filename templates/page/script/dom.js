/**
 * Finds an element that the page is known to have.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T}
 */
export function one(selector, type, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T[]}
 */
export function all(selector, type, within = document) {
  return [...within.querySelectorAll(selector)].flatMap((element) => (element instanceof type ? [element] : []));
}

/** @param {HTMLElement} searchBox */
export function focusOnSlash(searchBox) {
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === searchBox || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    searchBox.focus();
  });
}

/**
 * Results show as they are typed for, so Enter only moves on to them. On a phone that puts the keyboard away.
 * @param {HTMLFormElement} form
 * @param {HTMLElement} results
 */
export function goToResultsOnEnter(form, results) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    results.focus({ preventScroll: true });
  });
}

/**
 * @param {string} name
 * @param {string} className
 * @param {...(string | Node)} children
 */
export function make(name, className, ...children) {
  const element = document.createElement(name);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} address It is empty for words that lead nowhere.
 * @param {...(string | Node)} children
 */
export function linkTo(address, ...children) {
  const link = make("a", "", ...children);
  if (address) link.setAttribute("href", address);
  return link;
}
