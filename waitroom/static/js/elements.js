export function element(tag, className = "", ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export function button(label, onclick, style = "") {
  return Object.assign(element("button", style, label), { type: "button", onclick: () => onclick() });
}
