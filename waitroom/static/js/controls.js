// The boxes in which a question is answered, on the tablet and at the desk. Everything is set as text, never as markup.
import { suggestFrom } from "./suggestions.js";
import { announceShift, button, element } from "./elements.js";

const INPUT_MODES = { number: "decimal", phone: "tel" };
const MOST_ROWS = 100;
let serial = 0;

/** `control` is the prompt's. `word` looks up a label. */
export function drawControl(control, word, rows = control.rows) {
  const root = element("div", `control ${control.kind}`);
  const list = element("div", "control-rows");
  root.append(list);
  const fields = () => [...root.querySelectorAll("input, select")];

  function addRow(values = {}) {
    const row = element("div", "control-row", ...control.boxes.map((box) => drawBox(box, values[box.key])));
    if (control.kind === "rows") {
      row.role = "group";
      row.append(button(word("remove_row"), ({ detail }) => detail > 1 || removeRow(row), "secondary remove"));
    }
    list.append(row);
    numberRows();
    return row;
  }

  function removeRow(row) {
    const neighbour = row.nextElementSibling ?? row.previousElementSibling ?? addRow();
    row.remove();
    numberRows();
    // A button, since an input would raise the keyboard.
    neighbour.querySelector(".remove").focus();
    announceShift(root);
  }

  function numberRows() {
    if (control.kind !== "rows") return;
    [...list.children].forEach((row, at) => {
      row.ariaLabel = `${control.boxes[0].label} ${at + 1}`;
      row.querySelector(".remove").ariaLabel = `${word("remove_row")}: ${row.ariaLabel}`;
    });
  }

  function drawBox(box, value = "") {
    const input = box.type === "choice" ? element("select") : element("input");
    if (box.type === "choice") {
      input.append(new Option(word("choose"), ""), ...box.options.map((option) => new Option(option.label, option.value)));
    } else {
      Object.assign(input, { dir: "auto", autocomplete: "off", spellcheck: false, maxLength: 2000, enterKeyHint: "next" });
      input.inputMode = control.kind === "date" ? "numeric" : (INPUT_MODES[box.type] ?? "text");
      input.autocapitalize = control.kind === "parts" ? "words" : "none";
      // A keyboard that corrects spelling would turn one medicine into another.
      input.setAttribute("autocorrect", "off");
    }
    Object.assign(input, { id: `box-${++serial}`, value });
    input.dataset.part = box.key;
    if (box.key === control.faulty_part) input.ariaInvalid = "true";
    const label = element("label", "", control.kind === "date" ? word(box.key) : box.label);
    if (box.optional) label.append(" ", element("span", "muted", `(${word("optional")})`));
    label.htmlFor = input.id;
    const drawn = element("div", `box ${box.key}`, label, input);
    if (box.suggest) drawn.append(suggestFrom(box.suggest, input, word("suggestions")));
    return drawn;
  }

  function drawOptions() {
    for (const { value, label } of control.boxes[0].options) {
      const checked = rows.some((row) => row.text === value);
      list.append(element("label", "option", Object.assign(element("input"), { type: "checkbox", value, checked }), label));
    }
  }

  /** What has been filled in, without the empty rows. */
  function read() {
    if (control.kind === "options") return fields().filter((box) => box.checked).map(({ value }) => ({ text: value }));
    const filled = (row) => [...row.querySelectorAll("[data-part]")].filter((input) => input.value.trim());
    return [...list.children]
      .map((row) => Object.fromEntries(filled(row).map((input) => [input.dataset.part, input.value.trim()])))
      .filter((row) => Object.keys(row).length);
  }

  /** The part of a `say` frame that carries the answer, or null if nothing is filled in. */
  function given() {
    const filled = read();
    if (!filled.length) return null;
    if (control.kind === "text") return { text: filled[0].text };
    return { value: ["rows", "options"].includes(control.kind) ? filled : filled[0] };
  }

  if (control.kind === "options") drawOptions();
  else for (const row of rows.length ? rows : [{}]) addRow(row);
  if (control.kind === "rows") {
    const add = () => {
      const last = list.lastElementChild;
      const isEmpty = ![...last.querySelectorAll("input")].some((input) => input.value.trim());
      (isEmpty || list.children.length >= MOST_ROWS ? last : addRow()).querySelector("input").focus();
    };
    root.append(button(word("add_row"), add, "secondary add"));
  }
  const focus = () => (fields().find((input) => input.ariaInvalid) ?? fields()[0]).focus({ preventScroll: true });
  return { root, read, given, focus, fields };
}
