// The page's own words, in the patient's language.
const WORDS = JSON.parse(document.getElementById("words").textContent);

export const language = () => document.documentElement.lang;
export const word = (key) => WORDS[language()][key];

export function setLanguage(code) {
  document.documentElement.lang = code;
  document.title = `${word("title")} · ${document.querySelector("h1").textContent}`;
  for (const node of document.querySelectorAll("[data-word]")) node.textContent = word(node.dataset.word) ?? "";
  for (const node of document.querySelectorAll("[data-label]")) node.ariaLabel = word(node.dataset.label);
  document.getElementById("answer").placeholder = word("answer");
  const other = document.getElementById("switch");
  [other.textContent, other.lang] = code === "en" ? ["Español", "es"] : ["English", "en"];
}
