// Names offered as someone types. One goes into the box only when it is picked.
import { announceShift, element } from "./elements.js";

const MOST = 4;
const lists = new Map();
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** The whole list is fetched once, so that nothing half-typed leaves the page. */
export function loadNames(kind) {
  if (!lists.has(kind)) {
    const loading = fetch(`/tablet/names/${kind}.json`)
      .then((response) => response.json())
      .then((names) => names.map((name) => [fold(name), name]))
      // Typing works without suggestions, and the next key tries again.
      .catch(() => lists.delete(kind) && []);
    lists.set(kind, loading);
  }
  return lists.get(kind);
}

function matching(names, typed) {
  const start = fold(typed.trim());
  if (start.length < 2) return [];
  const found = names.filter(([folded]) => folded.startsWith(start));
  // A name that is already whole needs no neighbours: they would be other drugs.
  return found.some(([folded]) => folded === start) ? [] : found.slice(0, MOST).map(([, name]) => name);
}

/** Makes `input` a combobox, and returns its list. */
export function suggestFrom(kind, input, label) {
  const list = Object.assign(element("ul", "suggestions"), { id: `${input.id}-names`, hidden: true });
  Object.assign(list, { role: "listbox", ariaLabel: label });
  Object.assign(input, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: "false" });
  input.setAttribute("aria-controls", list.id);
  loadNames(kind);

  function show(names) {
    list.replaceChildren(...names.map(option));
    list.hidden = !names.length;
    input.ariaExpanded = String(names.length > 0);
    input.removeAttribute("aria-activedescendant");
    if (names.length) list.scrollIntoView({ block: "nearest" });
  }

  function option(name, at) {
    return Object.assign(element("li", "", name), { id: `${list.id}-${at}`, role: "option", onclick: () => pick(name) });
  }

  function pick(name) {
    input.value = name;
    show([]);
    announceShift(input);
  }

  input.addEventListener("input", async () => {
    const names = await loadNames(kind);
    if (document.activeElement === input) show(matching(names, input.value));
  });
  // Closing moves what is below, so it waits for the tap that took the focus to land.
  input.addEventListener("blur", () => setTimeout(() => document.activeElement === input || show([]), 250));
  list.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("keydown", (event) => {
    const options = [...list.children];
    const active = options.find((one) => one.ariaSelected === "true");
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && options.length) {
      const next = options.at(active ? (options.indexOf(active) + step) % options.length : Math.min(step, 0));
      for (const one of options) one.ariaSelected = String(one === next);
      input.setAttribute("aria-activedescendant", next.id);
      next.scrollIntoView({ block: "nearest" });
    } else if (event.key === "Enter" && active) pick(active.textContent);
    else if (event.key === "Escape" && options.length) show([]);
    else return;
    event.preventDefault();
  });
  return list;
}
