// Runs on every staff page, so an alert reaches people wherever they are.
import { hearAlarms, keepOnlyTheAlarm } from "./alarm.js";
import { watchIdle } from "./idle.js";
import "./back.js";
import "./focus.js";
import "./taps.js";

const { alarm, secondsLeft } = document.body.dataset;
const idle = secondsLeft ? watchIdle(Number(secondsLeft), logOff) : null;
if (alarm) hearAlarms(alarm, { refused: logOff, down: () => idle?.check() });

// The page is emptied where it stands: a new one would need the server, and a click before it could sound.
function logOff() {
  idle?.stop();
  const wasDesk = document.body.dataset.alarm === "desk";
  for (const node of document.querySelectorAll("[data-private]")) node.remove();
  if (!wasDesk) return location.replace(`/sign-in/?next=${encodeURIComponent(location.pathname)}`);
  document.getElementById("main").append(document.getElementById("logged-off").content);
  history.replaceState(null, "", "/desk/alarm/");
  keepOnlyTheAlarm();
}

// Back must not bring a patient's page out of the browser's cache after a logoff.
addEventListener("pageshow", (event) => event.persisted && secondsLeft && location.reload());
