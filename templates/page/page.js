/**
 * @param {string} selector
 * @param {ParentNode | null} within
 */
const find = (selector, within = document) => /** @type {HTMLElement} */ (within?.querySelector(selector));
const form = /** @type {HTMLFormElement} */ (find("#filters"));
const search = /** @type {HTMLInputElement} */ (find("#search"));
const facets = ["kind", "sig", "area"];
const boxes = [...form.querySelectorAll("input")].filter((input) => input.type === "checkbox");
/** @param {string} text */
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const sections = [...document.querySelectorAll("section")].filter((s) => s.matches(".notes")).map((element) => ({
  element,
  notes: [...element.querySelectorAll("article")].map((article) => ({
    article,
    text: fold(article.textContent),
    ...JSON.parse(article.dataset.facets ?? "{}"),
  })),
}));
const total = sections.reduce((sum, section) => sum + section.notes.length, 0);

// A note must match every word and every facet. Within a facet, any chosen value will do.
function apply() {
  const state = new FormData(form);
  const words = fold(search.value).split(/\s+/).filter(Boolean);
  const chosen = facets.map((name) => /** @type {const} */ ([name, state.getAll(name)])).filter(([, values]) => values.length);
  const counts = new Map();
  let shown = 0;
  for (const section of sections) {
    let visible = 0;
    for (const note of section.notes) {
      const found = words.every((word) => note.text.includes(word));
      const failed = chosen.filter(([name, values]) => !values.some((value) => note[name]?.includes(value)));
      const hidden = !found || failed.length > 0;
      if (note.article.hidden !== hidden) note.article.hidden = hidden;
      if (!hidden) visible++;
      // A count says what ticking that box would show, so a facet's own choices do not lower it.
      for (const name of facets) {
        if (!found || failed.some(([other]) => other !== name)) continue;
        for (const value of note[name] ?? []) counts.set(`${name}/${value}`, (counts.get(`${name}/${value}`) ?? 0) + 1);
      }
    }
    section.element.hidden = visible === 0;
    find("h2 .tally", section.element).textContent = String(visible);
    shown += visible;
  }
  for (const box of boxes) {
    const count = counts.get(`${box.name}/${box.value}`) ?? 0;
    find(".tally", box.parentElement).textContent = count;
    box.parentElement?.classList.toggle("none", count === 0);
  }
  const filtering = words.length + chosen.length > 0;
  const noun = total === 1 ? "note" : "notes";
  find("#count").textContent = filtering ? `${shown} of ${total} ${noun}` : `${total} ${noun}`;
  find("#nothing").hidden = !filtering || shown > 0;
  find("button", form).hidden = !filtering;
  for (const extra of document.querySelectorAll("section.extra")) extra.toggleAttribute("hidden", filtering);
}

function update() {
  apply();
  const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value).map((pair) => pair.map(String))).toString();
  try {
    history.replaceState(null, "", query ? `?${query}` : location.pathname);
  } catch {
    // A sandboxed frame may not change its address. Filtering still works.
  }
}

function restore() {
  const query = new URLSearchParams(location.search);
  search.value = query.get("q") ?? "";
  for (const box of boxes) box.checked = query.getAll(box.name).includes(box.value);
  apply();
}

form.addEventListener("input", update);
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("reset", (event) => {
  event.preventDefault();
  search.value = "";
  for (const box of boxes) box.checked = false;
  update();
  search.focus();
});
addEventListener("popstate", restore);
addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== search && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    search.focus();
  }
});

restore();
form.hidden = total === 0;
if (matchMedia("(max-width: 46rem)").matches) {
  for (const details of form.querySelectorAll("details")) details.open = details.querySelector(":checked") !== null;
}
