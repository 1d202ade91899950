// The second half of a double tap must not land on the next question's button.
const AFTER_A_TAP = 700;
const AFTER_DRAWING = 350;
const main = document.querySelector("main");
let lastTap = -Infinity;
let timer;

main.addEventListener(
  "click",
  (event) => {
    const pressed = event.target.closest("button");
    // Enter in a box also clicks its form's button, and takes typing first.
    const byEnter = pressed?.form && !event.detail && document.activeElement !== pressed;
    if (pressed?.ariaDisabled && !byEnter) {
      event.preventDefault();
      event.stopPropagation();
    } else if (pressed && !byEnter) lastTap = performance.now();
  },
  { capture: true },
);

main.addEventListener("shift", () => ignoreSecondTap({ always: true }));

/** Call it when other buttons have taken the place of the one that was pressed. */
export function ignoreSecondTap({ always = false } = {}) {
  if (always) lastTap = performance.now();
  const since = performance.now() - lastTap;
  if (since > 3 * AFTER_A_TAP) return;
  const mark = (value) => main.querySelectorAll("button").forEach((button) => (button.ariaDisabled = value));
  mark("true");
  clearTimeout(timer);
  timer = setTimeout(() => mark(null), Math.max(AFTER_A_TAP - since, AFTER_DRAWING));
}
