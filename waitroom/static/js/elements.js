export function element(tag, className = "", ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export function button(label, onclick, style = "") {
  return Object.assign(element("button", style, label), { type: "button", onclick });
}

/** Says that what was under the finger has gone, and something else has taken its place. */
export const announceShift = (node) => node.dispatchEvent(new Event("shift", { bubbles: true }));
