import { LiveSocket } from "../socket.js";
import { loadNames } from "../suggestions.js";
import { keepAwake, readAloud, resetAids } from "./aids.js";
import { watchIdle } from "./idle.js";
import { language } from "./labels.js";
import * as reply from "./reply.js";
import * as view from "./view.js";

const REPLY_SECONDS = 4;
const LONGEST_WAIT_FOR_HELP = 600_000;
// The visit and its secret live only here, so nothing is left in the browser for the next patient.
let visit = null;
// An answer that the server has not confirmed. Sending it again is harmless, because it keeps its id.
let unconfirmed = null;
const helpWanted = new Set();
// Presses that could not be sent before their screen was cleared.
let lateHelp = [];
let connected = false;
// The frame of a tap on Start that came while the socket was still opening.
let earlyStart = null;
let helpTimer;

// Otherwise the Back button can bring the last patient's page back from the browser's cache.
// Added before the socket's own listener, which closes it.
addEventListener("pagehide", () => leave("patient_left"));
const socket = new LiveSocket(document.body.dataset.socket, 15, {
  open() {
    connected = true;
    view.showOffline(false);
    if (visit) visit.resuming = true;
    socket.send(visit ? { type: "resume", secret: visit.secret } : { type: "ping" });
    for (const kind of helpWanted) askForHelp(kind);
    for (const frame of lateHelp) socket.send(frame);
    if (earlyStart && !visit && !helpWanted.size) socket.send(earlyStart);
    earlyStart = null;
  },
  frame: (frame) => handlers[frame.type]?.(frame),
  async down() {
    connected = false;
    earlyStart = null;
    view.showOffline(true);
    if (unconfirmed) reply.showSending("unsent");
    // A socket refused at the handshake does not say why. The page does, by redirecting.
    const page = await fetch(location.href, { method: "HEAD" }).catch(() => null);
    if (page?.redirected) location.replace(page.url);
  },
  refused: () => location.reload(),
});
setInterval(() => socket.send({ type: "ping" }), 5000);
document.addEventListener("visibilitychange", () => document.hidden || socket.check(REPLY_SECONDS));
const idle = watchIdle(() => leave("idle"), isWaitingForHelp);

const handlers = {
  message(frame) {
    if (frame.secret) {
      view.clear();
      unconfirmed = null;
      visit = { id: frame.visit, secret: frame.secret, turn: 0, beganWithRequest: isRequest(frame) };
    }
    if (frame.visit && frame.visit !== visit?.id) return;
    if (!frame.visit) {
      // It was not stored, so it stays in its boxes.
      unconfirmed = null;
      reply.showSending("");
    }
    if (showTurn(frame)) readAloud(frame.text, language());
  },
  history({ turns }) {
    if (!visit) return;
    visit.resuming = false;
    turns.forEach(showTurn);
    if (unconfirmed) socket.send(unconfirmed.frame);
  },
  reset() {
    if (visit) wipe({ lost: visit.resuming });
  },
  late_help({ kind, visit }) {
    lateHelp = lateHelp.filter((frame) => frame.kind !== kind || (frame.visit ?? null) !== visit);
  },
  status({ waiting }) {
    visit?.answerStatus?.(waiting);
  },
  error({ code, message }) {
    if (code === "too_long" || code === "malformed") handlers.message({ speaker: "agent", parts: [{ text: message }] });
  },
};

const isRequest = (frame) => Boolean(frame.reference) && !frame.parts[0].emergency;

function showTurn(frame) {
  if (frame.id && frame.id === unconfirmed?.frame.id) confirm(frame);
  if (frame.visit) {
    if (frame.turn <= visit.turn && (frame.parts.length || frame.heard)) return false;
    visit.turn = frame.turn;
    visit.prompt = frame.prompt;
    visit.withStaff = frame.with_staff;
    visit.spokeToStaff ||= frame.speaker === "staff";
    if (frame.reference) {
      visit.askedForHelpAt = Date.now();
      helpWanted.delete(isRequest(frame) ? "human" : "emergency");
      showHelpPending();
    }
  }
  view.showTurn(frame, { mayBeSomeoneElse: visit?.beganWithRequest });
  const finished = visit?.prompt?.expects === "nothing";
  // Staff may have said "one moment, please" and then been called away.
  idle.allow(finished ? 20 : frame.speaker === "staff" || visit?.spokeToStaff ? 600 : 120);
  return true;
}

function confirm({ heard }) {
  const { frame, question } = unconfirmed;
  // Where the question changed under it, it answered nothing and is kept, unless it must not be shown.
  const typed = frame.text ? [frame.text.trim()] : [frame.value].flat().flatMap(Object.values);
  const isKept = visit.prompt.id !== frame.prompt && typed.every((text) => heard.includes(text));
  if (!isKept) reply.forget(question);
  unconfirmed = null;
  reply.showSending("");
}

function say(given) {
  if (unconfirmed) return;
  const { id, question } = visit.prompt;
  unconfirmed = { question, frame: { type: "say", id: newId(), prompt: id, ...given } };
  reply.showSending(socket.send(unconfirmed.frame) ? "sending" : "unsent");
}

function askForHelp(kind) {
  helpWanted.add(kind);
  const sent = socket.send({ type: "help", kind, language: language() });
  showHelpPending(!sent);
  socket.check(REPLY_SECONDS);
  clearTimeout(helpTimer);
  helpTimer = setTimeout(() => showHelpPending(true), REPLY_SECONDS * 1000);
  if (!visit) idle.allow(600);
}

function showHelpPending(late = false) {
  view.showHelpPending(helpWanted.size ? { emergency: helpWanted.has("emergency"), late } : null);
}

/** Someone who is waiting for help should not have the screen go blank on them. */
function isWaitingForHelp() {
  if (visit?.withStaff) return true;
  if (!(Date.now() - visit?.askedForHelpAt < LONGEST_WAIT_FOR_HELP)) return false;
  return new Promise((answer) => {
    visit.answerStatus = answer;
    socket.send({ type: "status" });
    setTimeout(() => answer(true), REPLY_SECONDS * 1000);
  });
}

function leave(reason) {
  if (visit) socket.send({ type: "leave", reason });
  wipe({ lost: reason === "idle" && !connected });
}

function wipe({ lost }) {
  // A call for help is never dropped, but it must not come up in front of the next patient.
  for (const kind of helpWanted) lateHelp.push({ type: "late_help", kind, visit: visit?.id });
  if (helpWanted.size) for (const frame of lateHelp) socket.send(frame);
  helpWanted.clear();
  view.showWelcome({ lost: lost && visit && visit.prompt?.expects !== "nothing" });
  visit = unconfirmed = null;
  idle.stop();
  resetAids();
}

// crypto.randomUUID needs HTTPS, which a clinic's own network may lack.
function newId() {
  const hex = Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0"));
  return hex.join("").replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

let lastSent = { text: "", at: 0 };
/** For a frame that has no id, and so would count twice if its button were tapped twice. */
function sendOnce(frame) {
  const text = JSON.stringify([frame, visit?.id, visit?.turn]);
  if (text === lastSent.text && Date.now() - lastSent.at < 2000) return;
  lastSent = { text, at: Date.now() };
  socket.send(frame);
}

view.listen({
  start(language) {
    if (helpWanted.size) wipe({});
    if (socket.isOpen) sendOnce({ type: "start", language });
    else earlyStart = { type: "start", language };
  },
  acknowledge: () => sendOnce({ type: "acknowledge" }),
  back: () => unconfirmed || sendOnce({ type: "back" }),
  language: (language) => visit && socket.send({ type: "language", language }),
  help: askForHelp,
  leave: () => leave("patient_left"),
  say,
});
for (const kind of ["medicines", "allergens", "conditions"]) loadNames(kind);
keepAwake();
