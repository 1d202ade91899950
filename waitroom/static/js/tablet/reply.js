// The reply area: a question's control, its buttons, and the box for a typed message.
import { drawControl } from "../controls.js";
import { button, direction, element } from "../elements.js";
import { word } from "./labels.js";

const KEYBOARDS = { name: ["text", "words"], tel: ["tel", "off"], date: ["text", "off"], text: ["text", "sentences"] };
const INSTEAD = ["none", "not_sure", "skip"];
const $ = (id) => document.getElementById(id);
// What was typed for a question that then gave way to another, by its key.
const drafts = new Map();
let actions;
let shown = null;
let control = null;

export function listen(given) {
  actions = given;
  $("compose").onsubmit = (event) => {
    event.preventDefault();
    send($("answer").value.trim() && { text: $("answer").value }, $("answer"));
  };
  $("boxes").onsubmit = (event) => {
    event.preventDefault();
    send(control.given(), control);
  };
  for (const type of ["input", "shift"]) $("reply").addEventListener(type, protectTyping);
  $("boxes").onkeydown = moveOnWithEnter;
  $("mode").onclick = () => {
    const typed = $("answer").value.trim();
    if ($("boxes").hidden && typed && shown.control.kind === "rows") moveToARow(typed);
    showTyping($("compose").hidden);
    protectTyping();
    ($("compose").hidden ? control : $("answer")).focus();
  };
}

function moveToARow(text) {
  draw([...control.read(), { [shown.control.boxes[0].key]: text }]);
  $("answer").value = "";
}

function draw(rows) {
  control = drawControl(shown.control, word, rows);
  $("control").replaceChildren(control.root);
}

function send(given, box) {
  const length = given && JSON.stringify(given.text ?? [given.value].flat().flatMap(Object.values).join("; ")).length;
  const problem = !given ? "empty" : length > $("answer").maxLength + 2 ? "too_long" : "";
  if (!problem) return actions.say(given);
  showStatus(problem);
  box.focus();
}

/** "I'm not sure" may be about one dose, and would throw the whole list away. So would a typed message. */
function protectTyping() {
  const rows = control?.read() ?? [];
  const inBoxes = rows.length > 0 && JSON.stringify(rows) !== JSON.stringify(shown?.control?.rows);
  const inMessage = ![shown?.control?.rows[0]?.text, ""].includes($("answer").value.trim());
  const typed = Boolean(shown?.control) && (inBoxes || inMessage);
  for (const button of $("choices").children) button.hidden = typed && INSTEAD.includes(button.value);
  $("mode").hidden = !control || (inBoxes && shown.control.kind === "rows" && !$("boxes").hidden);
}

/** Enter goes to the next box. In a list it never sends, since there may be another row to add. */
function moveOnWithEnter(event) {
  if (event.key !== "Enter" || event.defaultPrevented || !control.fields().includes(event.target)) return;
  const fields = control.fields();
  const next = fields[fields.indexOf(event.target) + 1] ?? control.root.querySelector(".add");
  if (!next) return;
  event.preventDefault();
  next.focus();
}

export function clear() {
  drafts.clear();
  shown = null;
  empty();
  for (const id of ["summary", "choices"]) $(id).replaceChildren();
}

function empty() {
  control = null;
  $("control").replaceChildren();
  // A new input has no undo history to bring earlier typing back.
  $("answer").replaceWith(Object.assign($("answer").cloneNode(), { value: "" }));
}

/** The server has what was typed for this question, and gives back whatever should stay in the boxes. */
export function forget(question) {
  drafts.delete(question);
  if (shown?.question !== question) return;
  shown = null;
  empty();
}

export function showStatus(key) {
  $("status").dataset.word = key;
  $("status").textContent = key && word(key);
}

/** An answer stays in sight while it is on its way. If that is slow, something more urgent can be typed. */
export function showSending(key) {
  showStatus(key);
  for (const input of $("prompt").querySelectorAll("input")) input.readOnly = key === "sending";
}

export function show(prompt, extraButtons) {
  const before = shown;
  if (before) drafts.set(before.question, { base: before.control?.rows ?? [], rows: control?.read(), text: $("answer").value, typing: !$("compose").hidden });
  const draft = drafts.get(prompt.question);
  const undisturbed = before && JSON.stringify(before) === JSON.stringify(prompt);
  shown = prompt;
  $("progress").hidden = false;
  $("progress").value = prompt.progress;
  $("back").hidden = !prompt.can_go_back;
  const reply = ({ label, value }) =>
    Object.assign(button(label, () => actions.say({ text: label, choice: value }), value === "confirm" ? "" : "secondary"), { value });
  const buttons = [...prompt.choices.map(reply), ...extraButtons];
  if (undisturbed && !extraButtons.length) return;

  empty();
  $("choices").replaceChildren(...buttons);
  $("summary").replaceChildren(...prompt.summary.map(summaryRow));
  $("summary").hidden = !prompt.summary.length;
  const hasBoxes = prompt.control && prompt.control.kind !== "text";
  if (hasBoxes) draw(withDraft(prompt.control, draft));
  $("answer").value = draft?.text ?? (hasBoxes ? "" : (prompt.control?.rows[0]?.text ?? ""));
  [$("answer").inputMode, $("answer").autocapitalize] = KEYBOARDS[prompt.keyboard];
  showTyping(!hasBoxes || Boolean(draft?.typing && draft.text));
  if (prompt.expects !== "answer") $("compose").hidden = true;
  protectTyping();

  // Where buttons are the likely answer, focusing a box would raise a keyboard over them.
  const typed = prompt.expects === "answer" && prompt.choices.every(({ value }) => INSTEAD.includes(value));
  $("prompt").classList.toggle("pinned", prompt.expects !== "answer");
  $("reply").insertBefore($("choices"), typed ? $("minor") : $("boxes"));
  const target = !typed ? $(prompt.summary.length ? "summary" : "choices") : $("boxes").hidden ? $("answer") : control;
  target.focus({ preventScroll: true });
}

/** If staff changed a list meanwhile, their changes stand and the patient's are made on top. */
function withDraft({ rows, kind }, draft) {
  const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
  if (!draft?.rows) return rows;
  if (same(draft.base, rows)) return draft.rows;
  const has = (list, row) => list.some((known) => same(known, row));
  const kept = rows.filter((row) => has(draft.rows, row) || !has(draft.base, row));
  const added = draft.rows.filter((row) => !has([...draft.base, ...rows], row));
  return kind === "rows" ? [...kept, ...added] : rows;
}

function showTyping(typing) {
  $("compose").hidden = !typing;
  $("boxes").hidden = typing;
  $("mode").dataset.word = typing ? "use_boxes" : "type_instead";
  $("mode").textContent = word($("mode").dataset.word);
}

function summaryRow({ label, value, choice }) {
  const change = button(word("change"), () => actions.say({ text: `${word("change")}: ${label}`, choice }), "secondary");
  change.ariaLabel = `${word("change")}: ${label}`;
  const shown = Object.assign(element("bdi", "", value), { dir: direction(value) });
  return element("li", "", element("span", "words", element("small", "", label), shown), change);
}
