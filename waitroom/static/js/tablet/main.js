import { LiveSocket } from "../socket.js";
import { loadNames } from "../suggestions.js";
import { keepAwake, readAloud, resetAids } from "./aids.js";
import { watchIdle } from "./idle.js";
import { language, languages } from "./labels.js";
import * as reply from "./reply.js";
import * as view from "./view.js";

const REPLY_SECONDS = 4;
const LONGEST_WAIT_FOR_HELP = 600_000;
// The visit and its secret live only here, so nothing is left in the browser for the next patient.
let visit = null;
// What the server has not confirmed. Sending any of it again is harmless, because it keeps its id.
let unconfirmed = [];
// The id of each such press, by its kind.
const helpWanted = new Map();
// The language of an unconfirmed request for a person, if it was for an interpreter.
let interpreter;
// Presses and messages that were not confirmed before their screen was cleared.
// Presses outlast a reload too. They hold no word of the patient's, and are forgotten once confirmed.
const PRESSES = `presses ${document.body.dataset.socket}`;
let late = JSON.parse(localStorage.getItem(PRESSES) ?? "[]");
let connected = false;
let lastWasTrouble = false;
let hasAskedToStart = false;
// The frame of a tap on Start that came while the socket was still opening.
let earlyStart = null;
let helpTimer, answerTimer;

// Otherwise the Back button can bring the last patient's page back from the browser's cache.
// Added before the socket's own listener, which closes it.
addEventListener("pagehide", () => leave("patient_left"));
const socket = new LiveSocket(document.body.dataset.socket, 15, {
  open() {
    connected = true;
    view.showOffline(false);
    if (visit) visit.resuming = true;
    socket.send(visit ? { type: "resume", secret: visit.secret } : { type: "ping" });
    for (const frame of late) socket.send(frame);
    for (const kind of helpWanted.keys()) askForHelp(kind);
    if (earlyStart && !visit && !helpWanted.size) socket.send(earlyStart);
    earlyStart = null;
  },
  frame: (frame) => handlers[frame.type]?.(frame),
  async down() {
    connected = false;
    earlyStart = null;
    view.showOffline(true);
    showSending(true);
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
    for (const [kind, id] of helpWanted) if (id === frame.press) helpWanted.delete(kind);
    if (frame.press) showHelpPending();
    if (frame.secret) {
      view.clear();
      keepForLater();
      visit = { id: frame.visit, secret: frame.secret, turn: 0, beganWithRequest: isRequest(frame) };
    }
    if (frame.visit && frame.visit !== visit?.id) return;
    if (frame.kept) {
      // The server is waiting for its database. Once said is enough, and never to the next patient.
      showSending(true);
      if (lastWasTrouble || !(visit || helpWanted.size || hasAskedToStart)) return;
    } else if (!frame.visit && !frame.press) {
      // It was not stored, so it stays in its boxes.
      unconfirmed.shift();
      showSending(true);
    }
    lastWasTrouble = Boolean(frame.kept);
    if (showTurn(frame)) readAloud(frame.text, language());
  },
  history({ turns }) {
    if (!visit) return;
    visit.resuming = false;
    turns.forEach(showTurn);
    for (const { frame } of unconfirmed) socket.send(frame);
  },
  reset() {
    if (visit) wipe({ lost: visit.resuming });
  },
  late_help({ id }) {
    late = late.filter((frame) => frame.id !== id);
    rememberPresses();
  },
  late_say: (frame) => handlers.late_help(frame),
  status({ waiting }) {
    visit?.answerStatus?.(waiting);
  },
  error({ code, message }) {
    if (code === "too_long" || code === "malformed") handlers.message({ speaker: "agent", parts: [{ text: message }] });
  },
};

const isRequest = (frame) => Boolean(frame.reference) && !frame.parts[0].emergency;

function showTurn(frame) {
  if (frame.id) confirm(frame);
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

function confirm({ id, heard }) {
  const { frame, question } = unconfirmed.find((sent) => sent.frame.id === id) ?? {};
  if (!frame) return;
  unconfirmed = unconfirmed.filter((sent) => sent.frame !== frame);
  // Where the question changed under it, it answered nothing and is kept, unless it must not be shown.
  const typed = frame.text ? [frame.text.trim()] : [frame.value].flat().flatMap(Object.values);
  const isKept = visit.prompt.id !== frame.prompt && typed.every((text) => heard.includes(text));
  if (!isKept) reply.forget(question);
  showSending();
}

/** One answer may still be on its way. The next message is sent all the same, as it may be a call for help. */
function say(given) {
  const { id, question } = visit.prompt;
  const words = JSON.stringify(given);
  if (unconfirmed.some((sent) => sent.words === words)) return;
  const frame = { type: "say", id: newId(), prompt: id, ...given };
  unconfirmed.push({ question, words, frame });
  showSending(!socket.send(frame) || unconfirmed.length > 1);
}

function showSending(isLate = false) {
  clearTimeout(answerTimer);
  reply.showSending(!unconfirmed.length ? "" : isLate ? "unsent" : "sending");
  if (unconfirmed.length && !isLate) answerTimer = setTimeout(showSending, REPLY_SECONDS * 1000, true);
}

function askForHelp(kind, spoken) {
  // Another language is another press: the first may have been a slip.
  if (!helpWanted.has(kind) || (spoken && spoken !== interpreter)) {
    helpWanted.set(kind, newId());
    if (kind === "human") interpreter = spoken;
  }
  const press = { type: "help", kind, id: helpWanted.get(kind), ...forInterpreter(kind) };
  const sent = socket.send({ ...press, language: languages().includes(press.interpreter) ? press.interpreter : language() });
  showHelpPending(!sent);
  socket.check(REPLY_SECONDS);
  clearTimeout(helpTimer);
  helpTimer = setTimeout(() => showHelpPending(true), REPLY_SECONDS * 1000);
  if (!visit) idle.allow(600);
}

const forInterpreter = (kind) => (kind === "human" && interpreter ? { interpreter } : {});

function showHelpPending(late = false) {
  rememberPresses();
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

/** A call for help is never dropped, and any message may be one. It must not come up for the next patient. */
function keepForLater(presses = []) {
  const frames = [
    ...presses.map(asLatePress),
    ...unconfirmed.map(({ frame }) => ({ ...frame, type: "late_say", visit: visit.id })),
  ];
  unconfirmed = [];
  late.push(...frames);
  for (const frame of frames) socket.send(frame);
}

function asLatePress([kind, id]) {
  return { type: "late_help", kind, id, visit: visit?.id, ...forInterpreter(kind) };
}

function rememberPresses() {
  const presses = [...late.filter(({ type }) => type === "late_help"), ...[...helpWanted].map(asLatePress)];
  if (presses.length) localStorage.setItem(PRESSES, JSON.stringify(presses));
  else localStorage.removeItem(PRESSES);
}

function wipe({ lost }) {
  keepForLater([...helpWanted]);
  helpWanted.clear();
  view.showWelcome({ lost: lost && visit && visit.prompt?.expects !== "nothing" });
  visit = null;
  lastWasTrouble = hasAskedToStart = false;
  idle.stop();
  resetAids();
  view.refreshStarts();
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
    hasAskedToStart = true;
    if (socket.isOpen) sendOnce({ type: "start", language });
    else earlyStart = { type: "start", language };
  },
  acknowledge: () => sendOnce({ type: "acknowledge" }),
  back: () => unconfirmed.length || sendOnce({ type: "back" }),
  language: (language) => visit && socket.send({ type: "language", language }),
  help: askForHelp,
  interpreter: (spoken) => askForHelp("human", spoken),
  leave: () => leave("patient_left"),
  say,
});
for (const kind of ["medicines", "allergens", "conditions"]) loadNames(kind);
keepAwake();
