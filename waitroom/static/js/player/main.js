import { follow } from "./following.js";
import { mixerFor } from "./mixer.js";

const LEAD_SECONDS = 0.4;
const player = document.getElementById("player");
const audio = player.querySelector("audio");
const [length, opening, channel] = ["seconds", "opening", "channel"].map((key) => Number(player.dataset[key]));
const mix = mixerFor(audio, channel);
const ticked = (id) => document.getElementById(id)?.checked;
const chosen = () => ({ agentOnly: ticked("agent-only"), louder: ticked("louder") });
let stopAt = Infinity;

async function play(from, until = Infinity, settings = chosen()) {
  mix(settings);
  // Nothing is fetched until it is asked for. Seeking before then would count everything skipped as played.
  if (audio.readyState === audio.HAVE_NOTHING) {
    audio.preload = "auto";
    audio.load();
    await new Promise((loaded) => audio.addEventListener("loadedmetadata", loaded, { once: true }));
  }
  audio.currentTime = Math.max(from, 0);
  stopAt = until;
  // A failure to load is shown by the error event, and being paused first is no failure.
  audio.play().catch(() => {});
}

function showOpening() {
  const button = document.getElementById("confirm-opening");
  if (!button) return;
  let played = 0;
  for (let n = 0; n < audio.played.length; n++) {
    played += Math.max(Math.min(audio.played.end(n), opening) - audio.played.start(n), 0);
  }
  button.disabled = played < opening - 0.5;
  document.querySelector("#opening-played span").textContent = `Played: ${Math.round(played)} s.`;
}

function show() {
  if (audio.currentTime >= stopAt) {
    audio.pause();
    stopAt = Infinity;
    mix(chosen());
  }
  for (const end of ["x1", "x2"]) {
    player.querySelector(".playhead line").setAttribute(end, `${Math.min(audio.currentTime / length, 1) * 100}%`);
  }
  follow(audio.currentTime);
  showOpening();
}

document.addEventListener("click", ({ target, clientX }) => {
  const { hear, until, side, seek } = target.dataset;
  const lanes = target.closest(".lanes")?.getBoundingClientRect();
  if (hear) play(hear - LEAD_SECONDS, Number(until) + LEAD_SECONDS, { agentOnly: side === "agent", louder: true });
  else if (seek) play(Number(seek));
  else if (lanes) play(((clientX - lanes.left) / lanes.width) * length);
  else if (target.id === "play-opening") play(0, opening);
});
player.addEventListener("change", () => mix(chosen()));
audio.addEventListener("timeupdate", show);
audio.addEventListener("error", () => (document.getElementById("play-problem").hidden = false));

// Settling a sound replaces the lists, and the reviewer must keep their place in them, and their review.
const lists = () => [...document.querySelectorAll(".sound-list, .transcript")];
const review = () => [...document.querySelectorAll("#review select, #review textarea")];
const typed = new Map();
let places = [];
document.addEventListener("input", ({ target }) => review().includes(target) && typed.set(target.name, target.value));
document.addEventListener("htmx:beforeSwap", ({ target }) => {
  if (target.id === "judged") places = lists().map((list) => list.scrollTop);
});
document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id !== "judged") return;
  lists().forEach((list, n) => (list.scrollTop = places[n]));
  for (const field of review()) field.value = typed.get(field.name) ?? field.value;
  if (audio.currentTime) show();
});
