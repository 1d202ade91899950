export function element(tag, className = "", ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children.flatMap((child) => (typeof child === "string" ? isolated(child) : child)));
  return made;
}

// Arabic or Hebrew words would otherwise turn round a phone number that follows them. As in clinic/web/bidi.py.
const LETTER = "[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]";
const RUN = new RegExp(`(${LETTER}+(?:[ .,'\u200c\u200d-]+(?:\\d+(?:\\.\\d+)? +)?${LETTER}+)*)`);
// Among right-to-left words, the groups of a phone number would be drawn last to first.
const GROUPED = /([+(]?[A-Z\d]+(?:[ ()/-]{1,2}\d+)+)/;
const bdi = (textContent, dir) => Object.assign(document.createElement("bdi"), { textContent, dir });
const numbered = (text) => text.split(GROUPED).map((part, at) => (at % 2 ? bdi(part, "ltr") : part));

function isolated(text) {
  const mixed = document.dir === "rtl" || direction(text) === "rtl";
  return text.split(RUN).flatMap((part, at) => (at % 2 ? bdi(part, "rtl") : mixed ? numbered(part) : part));
}

/** By its commoner letters, since a sentence may open with a name in another script. */
export function direction(text) {
  const count = (letters) => text.match(new RegExp(letters, "gu"))?.length ?? 0;
  return 2 * count(LETTER) > count("\\p{L}") ? "rtl" : "ltr";
}

export function button(label, onclick, style = "") {
  return Object.assign(element("button", style, label), { type: "button", onclick });
}

/** Says that what was under the finger has gone, and something else has taken its place. */
export const announceShift = (node) => node.dispatchEvent(new Event("shift", { bubbles: true }));
