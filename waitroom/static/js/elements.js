export function element(tag, className = "", ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children.flatMap((child) => (typeof child === "string" ? isolated(child) : child)));
  return made;
}

// Arabic or Hebrew words would otherwise turn round a phone number that follows them. As in clinic/web/bidi.py.
const LETTER = "[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]";
const RUN = new RegExp(`(${LETTER}+(?:[ .,'\u200c\u200d-]+(?:\\d+(?:\\.\\d+)? +)?${LETTER}+)*)`);
const isolated = (text) => text.split(RUN).map((part, at) => (at % 2 ? Object.assign(document.createElement("bdi"), { textContent: part }) : part));

export function button(label, onclick, style = "") {
  return Object.assign(element("button", style, label), { type: "button", onclick });
}

/** Says that what was under the finger has gone, and something else has taken its place. */
export const announceShift = (node) => node.dispatchEvent(new Event("shift", { bubbles: true }));
