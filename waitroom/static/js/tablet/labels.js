// The page's own words, in the patient's language.
import { direction } from "../elements.js";

const read = (id) => JSON.parse(document.getElementById(id).textContent);
const LINES = Object.entries(read("interpreter-lines"));
let live = read("words");
// Also holds any language that has since been dropped, which a visit that is under way keeps.
const WORDS = { ...live };
// What the button in the header switches to from English.
let lastOther;

export const language = () => document.documentElement.lang;
export const word = (key, code = language()) => WORDS[code][key];
export const languages = () => Object.keys(live);
/** A line for a patient who needs an interpreter is in their language, and not the page's. */
export const languageOf = (text) => LINES.find(([, lines]) => Object.values(lines).includes(text))?.[0] ?? language();

/** Resolves to whether anything changed. */
export async function refreshLabels() {
  const { labels } = document.body.dataset;
  const latest = labels && (await fetch(labels).then((reply) => reply.json()).catch(() => null));
  if (!latest?.en || JSON.stringify(latest) === JSON.stringify(live)) return false;
  live = latest;
  Object.assign(WORDS, live);
  return true;
}

export function setLanguage(wanted, { newPatient = false } = {}) {
  const code = wanted in WORDS ? wanted : "en";
  document.documentElement.lang = code;
  document.dir = direction(word("welcome_more"));
  document.title = `${word("title")} · ${document.querySelector("h1").textContent}`;
  for (const node of document.querySelectorAll("[data-word]")) node.textContent = word(node.dataset.word) ?? "";
  for (const node of document.querySelectorAll("[data-label]")) node.ariaLabel = word(node.dataset.label);
  document.getElementById("answer").placeholder = word("answer");
  if (code !== "en" || newPatient) lastOther = newPatient ? "es" : code;
  const other = code === "en" ? lastOther : "en";
  Object.assign(document.getElementById("switch"), { textContent: word("language", other), lang: other });
}
