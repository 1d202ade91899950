// Draws the conversation. Everything is set as text, never as markup.
import { button, direction, element } from "../elements.js";
import { language, languageOf, languages, refreshLabels, setLanguage, word } from "./labels.js";
import * as reply from "./reply.js";
import { ignoreSecondTap } from "./taps.js";

const $ = (id) => document.getElementById(id);
let actions;

export function listen(given) {
  actions = given;
  reply.listen(actions);
  for (const button of document.querySelectorAll("[data-action]")) {
    button.onclick = () => actions[button.dataset.action](button.value);
  }
  $("switch").onclick = () => {
    setLanguage($("switch").lang);
    actions.language(language());
  };
  $("leave").onclick = () => {
    // Not modal, since the help buttons must stay within reach.
    $("leaving").show();
    ignoreSecondTap({ always: true });
  };
  $("stay").onclick = () => $("leaving").close();
  $("more").onclick = () => $("scroll").scrollBy({ top: 0.8 * $("scroll").clientHeight });
  $("scroll").onscroll = showMore;
  const resized = new ResizeObserver(showMore);
  for (const id of ["scroll", "prompt"]) resized.observe($(id));
  fitAboveKeyboard();
  visualViewport.onresize = visualViewport.onscroll = fitAboveKeyboard;
  showStarts();
  showWelcome();
  setInterval(refreshStarts, 300_000);
}

function showStarts() {
  const start = (code) => Object.assign(button(word("start", code), () => actions.start(code)), { lang: code, value: code });
  $("starts").replaceChildren(...languages().map(start));
}

export async function refreshStarts() {
  if (!(await refreshLabels())) return;
  showStarts();
  ignoreSecondTap();
}

export function clear() {
  for (const id of ["log", "urgent"]) $(id).replaceChildren();
  reply.clear();
  reply.showSending("");
  $("leaving").close();
  $("lost").hidden = true;
}

/** With `lost`, it says in the last patient's language that their check-in was cut short. */
export function showWelcome({ lost = false } = {}) {
  clear();
  Object.assign($("lost"), { hidden: !lost, textContent: word("lost"), lang: language(), dir: document.dir });
  showHelpPending(null);
  $("notice").dataset.word = "notice";
  setLanguage("en", { newPatient: true });
  $("welcome").hidden = false;
  for (const id of ["scroll", "progress", "leave"]) $(id).hidden = true;
  ignoreSecondTap();
}

export function showOffline(offline) {
  $("offline").hidden = !offline;
}

/** What to do between a press and the server's reply. It claims nothing about staff having been told. */
export function showHelpPending(pending) {
  $("help-now").hidden = !pending?.emergency;
  $("help-unsent").hidden = !pending?.late;
}

export function showTurn(frame, { mayBeSomeoneElse = false } = {}) {
  if (frame.visit) $("notice").dataset.word = frame.with_staff ? "notice_staff" : "notice";
  if (frame.language) setLanguage(frame.language);
  $("welcome").hidden = true;
  $("scroll").hidden = $("leave").hidden = false;
  if (frame.heard) $("log").append(bubble("person", word("you"), { text: frame.heard }));
  const speaker = frame.speaker === "staff" ? [frame.name, word("staff")].filter(Boolean).join(" · ") : word("assistant");
  const bubbles = frame.parts.map((part) => bubble(frame.speaker, speaker, part));
  $("log").append(...bubbles);
  $("urgent").textContent = frame.parts.find((part) => part.emergency)?.text ?? "";
  if (frame.prompt) reply.show(frame.prompt, ownButtons(frame.prompt, mayBeSomeoneElse));
  ignoreSecondTap();
  // A long turn is read from its first line, which is where emergency instructions are.
  const scroll = $("scroll");
  scroll.scrollTop = scroll.scrollHeight;
  if (bubbles.length) scroll.scrollTop += Math.min(0, bubbles[0].getBoundingClientRect().top - scroll.getBoundingClientRect().top - 4);
  showMore();
}

function ownButtons({ expects }, mayBeSomeoneElse) {
  if (expects === "nothing") return [button(word("finish"), () => actions.leave())];
  if (expects !== "acknowledge") return [];
  const other = button(word("new_patient"), () => actions.start(language()), "secondary");
  return [button(word("acknowledge"), () => actions.acknowledge()), ...(mayBeSomeoneElse ? [other] : [])];
}

function showMore() {
  const { scrollHeight, scrollTop, clientHeight, hidden } = $("scroll");
  const last = [...$("reply").querySelectorAll("#choices button, form:not([hidden]) button")].filter((one) => one.offsetParent).at(-1);
  const cut = last && last.getBoundingClientRect().bottom > $("scroll").getBoundingClientRect().bottom + 2;
  const unread = $("log").getBoundingClientRect().bottom > $("scroll").getBoundingClientRect().bottom;
  $("more").hidden = hidden || !(cut || unread) || scrollHeight - scrollTop - clientHeight < 60;
}

function bubble(speaker, name, { text, reference, emergency }) {
  const body = Object.assign(element("div", "", text), { dir: direction(text) });
  if (reference) body.append(Object.assign(element("span", "reference", reference), { ariaHidden: "true" }));
  const said = element("div", `said ${speaker}${emergency ? " emergency" : ""}`, element("small", "", name), body);
  return Object.assign(said, { lang: languageOf(text) });
}

function fitAboveKeyboard() {
  const { height, offsetTop, scale } = visualViewport;
  if (scale > 1.01) return; // Pinch zoom shrinks the visual viewport too, and must be left to scroll.
  const typing = document.activeElement.matches("#prompt input");
  document.body.style.setProperty("--visible-height", `${height}px`);
  document.body.style.setProperty("--visible-top", `${offsetTop}px`);
  document.body.classList.toggle("keyboard-up", typing && height < (innerWidth > innerHeight && innerWidth > 600 ? 300 : 480));
  if (typing) document.activeElement.scrollIntoView({ block: "nearest" });
}
