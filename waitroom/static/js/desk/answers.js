// The tablet's controls on a staff page. Each fills its hidden input with what the tablet would send.
import { drawControl } from "../controls.js";
import { element } from "../elements.js";

for (const holder of document.querySelectorAll("[data-answer]")) {
  const { control, choices, picked, words } = JSON.parse(holder.dataset.answer);
  const posted = holder.querySelector("input");
  // A page that came back with an error keeps what was typed.
  const sent = posted.value.startsWith("{") ? JSON.parse(posted.value) : null;
  const rows = sent && (sent.choice ? [] : [sent.value ?? { text: sent.text }].flat());
  const boxes = control && drawControl(control, (key) => words[key], rows ?? control.rows);
  const radios = choices.map(({ value }) =>
    Object.assign(element("input"), { type: "radio", name: `${posted.name}-choice`, value, checked: value === (sent ? sent.choice : picked) }),
  );
  const options = element("div", "options", ...radios.map((radio, at) => element("label", "option", radio, choices[at].label)));
  const optionsFirst = choices.some(({ value }) => !["none", "not_sure", "skip"].includes(value));
  holder.append(...(!boxes ? [options] : optionsFirst ? [options, boxes.root] : [boxes.root, options]));
  // One box has the field's own label above it already.
  if (control?.kind === "text") {
    const label = boxes.root.querySelector("label");
    if (optionsFirst) label.textContent = "Something else";
    else label.className = "unseen";
  }

  const setAside = () => boxes?.root.classList.toggle("set-aside", radios.some((radio) => radio.checked));
  holder.addEventListener("input", ({ target }) => {
    if (!radios.includes(target)) for (const radio of radios) radio.checked = false;
    setAside();
  });
  setAside();
  posted.form.addEventListener("submit", () => {
    const at = radios.findIndex((radio) => radio.checked);
    const given = at < 0 ? boxes?.given() : { text: choices[at].label, choice: choices[at].value };
    posted.value = given ? JSON.stringify(given) : "";
  });
  if ("autofocus" in holder.dataset) (radios.find((radio) => radio.checked) ?? boxes ?? radios[0]).focus();
}
