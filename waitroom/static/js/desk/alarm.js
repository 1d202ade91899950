// The alarm: its socket, its sound, the tab's title, and what it says when it cannot work.
import { LiveSocket } from "../socket.js";
import { showCards } from "./cards.js";
import { popUp, testPopUp } from "./popups.js";
import { play, ring, watchSound } from "./sound.js";

const CUT_OFF_SECONDS = 10;
const PRESS_FAILED = "That press did not reach the server. Help the patient first, then press again.";
const $ = (id) => document.getElementById(id);
// What someone away from the desk has said they are going to. It must not cover their next page again.
const heard = new Set(JSON.parse(sessionStorage.getItem("heard") ?? "[]"));
let title = document.title;
let board = { alerts: [], faults: [] };
let socket, handlers, cutOffTimer;
let soundIsOn = false;
let pressFailed = false;
// An alert that was taken and has come back is a new call.
const ringOf = (alert) => `${alert.reference} ${alert.reminder}`;
const mode = () => document.body.dataset.alarm;

export function hearAlarms(startingMode, given) {
  handlers = given;
  socket = new LiveSocket(startingMode === "desk" ? "/ws/desk/" : "/ws/alarm/", 8, {
    open() {},
    frame(frame) {
      showConnection(true);
      if (frame.type === "desk") board = frame;
      if (frame.type === "desk" || !$("cut-off").hidden) {
        $("cut-off").hidden = true;
        show();
      }
    },
    down() {
      showConnection(false);
      if (mode() === "logged-off") endIfSignedOut();
      else handlers.down();
    },
    refused: () => mode() === "logged-off" || handlers.refused(),
  });
  watchSound((on) => {
    soundIsOn = on;
    showState($("sound"), on, "Sound on", "Sound is off: click anywhere");
    showTakeoverState();
  });
  $("test-sound").onclick = () => {
    play("emergency");
    testPopUp();
  };
  // A press that never arrived must not look like one that did.
  addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.target?.id !== "refusal") return;
    pressFailed = !detail.successful;
    if (pressFailed) $("refusal").replaceChildren(Object.assign(document.createElement("p"), { className: "notice warning", role: "alert", textContent: PRESS_FAILED }));
    showTakeoverState();
  });
  // Browsers do not freeze a hidden tab that holds a lock. Plain HTTP has none to hold.
  navigator.locks?.request("alarm", { mode: "shared" }, () => new Promise((release) => addEventListener("pagehide", release)));
  $("step-aside")?.addEventListener("click", () => {
    for (const alert of board.alerts) if (alert.rings) heard.add(ringOf(alert));
    sessionStorage.setItem("heard", JSON.stringify([...heard]));
    show();
  });
}

/** Drops everything about patients, and goes on ringing over the socket that needs no session. */
export function keepOnlyTheAlarm() {
  document.body.dataset.alarm = "logged-off";
  title = "Alarm view · Waitroom";
  board = { ...board, alerts: board.alerts.map(({ html, ...rest }) => rest) };
  $("refusal").replaceChildren();
  $("alarm-banner").removeAttribute("href");
  socket.url = socket.url.replace("/ws/desk/", "/ws/alarm/");
  socket.connect();
  show();
}

/** A socket refused at the handshake does not say why. The alarm view's page does, by redirecting. */
async function endIfSignedOut() {
  const page = await fetch("/desk/alarm/", { method: "HEAD", headers: { "HX-Request": "true" } }).catch(() => null);
  if (page?.status !== 401 || socket.ended) return;
  socket.end();
  cutOffTimer = clearTimeout(cutOffTimer);
  $("cut-off").hidden = true;
  board = { alerts: [], faults: [] };
  title = "Not ringing · Waitroom";
  show();
  showState($("connection"), false, "", "Signed out: alerts cannot arrive");
  if ($("alarm-ended")) $("alarm-ended").hidden = false;
  play("fault");
}

function show() {
  const ringing = board.alerts.filter((alert) => alert.rings && !(mode() === "colleague" && heard.has(ringOf(alert))));
  const [first] = ringing;
  const faultSounds = board.faults.some((fault) => fault.sounds) || !$("cut-off").hidden;
  ring(first?.kind ?? (faultSounds && mode() !== "colleague" ? "fault" : null));
  document.title = first ? `(${ringing.length}) ${first.headline}` : title;
  $("announcement").ariaLive = first?.kind === "emergency" ? "assertive" : "polite";
  if ($("announcement").textContent !== (first?.headline ?? "")) $("announcement").textContent = first?.headline ?? "";

  // Signing in is the way to answer, so nothing may cover that page.
  const mayCover = mode() !== "logged-off" || $("alarm-view");
  const urgent = ringing.filter((alert) => mayCover && (alert.kind === "emergency" || mode() === "colleague"));
  showCards(board.alerts, urgent);
  showBanner(board.alerts.find((alert) => !urgent.includes(alert) && (alert.rings || alert.kind === "emergency")));
  showFaults();
  showTakeoverState();
  popUp(ringing);
  for (const name of ["flags", "callbacks"]) if ($(`${name}-count`)) $(`${name}-count`).textContent = board[name] ?? "…";
  const fresh = board.alerts.filter((alert) => !alert.shown).slice(0, 500);
  if (fresh.length && mode() !== "colleague") socket.send({ type: "shown", references: fresh.map((alert) => alert.reference) });
}

function showBanner(alert) {
  const banner = $("alarm-banner");
  banner.hidden = !alert || Boolean($("alerts"));
  if (banner.hidden) return;
  const next = { desk: "Go to the desk page.", colleague: "Nobody has acknowledged it yet.", "logged-off": "Sign in to answer." };
  const isTaken = alert.owner && !alert.rings;
  banner.className = isTaken ? "taken" : alert.kind;
  banner.textContent = `${alert.headline}. ${isTaken ? `${alert.owner} has this.` : next[mode()]}`;
}

function showFaults() {
  const texts = board.faults.map((fault) => `Alarm fault: ${fault.text}`);
  $("faults").hidden = !texts.length;
  if ($("silence")) $("silence").hidden = !board.faults.some((fault) => fault.sounds);
  if ($("fault-list").textContent === texts.join("")) return;
  $("fault-list").replaceChildren(...texts.map((textContent) => Object.assign(document.createElement("p"), { textContent })));
}

function showConnection(connected) {
  showState($("connection"), connected, mode() === "desk" ? "On duty" : "Listening", "Not connected: alerts cannot arrive");
  if ($("still-rings")) $("still-rings").hidden = !connected;
  if (connected) {
    cutOffTimer = clearTimeout(cutOffTimer);
  } else if (mode() !== "colleague") {
    cutOffTimer ??= setTimeout(() => {
      $("cut-off").hidden = false;
      show();
    }, CUT_OFF_SECONDS * 1000);
  }
  showTakeoverState();
}

// The takeover covers the tags in the menu, so it repeats whatever is wrong.
function showTakeoverState() {
  const problems = [!soundIsOn && "Sound is off: click anywhere.", cutOffTimer && "Not connected: go to the patient now.", pressFailed && PRESS_FAILED];
  const textContent = problems.filter(Boolean).join(" ");
  Object.assign($("takeover-state"), { textContent, hidden: !textContent });
}

function showState(tag, fine, good, bad) {
  const text = fine ? `✓ ${good}` : `✕ ${bad}`;
  if (tag.textContent !== text) Object.assign(tag, { textContent: text, className: `tag ${fine ? "good" : "bad"}` });
}
