// The second half of a double tap would land on the next patient's button, which has moved up under it.
const BUTTONS = ".alert button, .board button, .review-keys button";
const PAUSE = 900;
let timer;

addEventListener(
  "click",
  (event) => {
    if (!event.detail || !event.target.closest(BUTTONS)) return;
    if (event.detail > 1) {
      event.preventDefault();
      return event.stopPropagation();
    }
    // The press may load a new page.
    sessionStorage.setItem("pressed", Date.now());
    pause();
  },
  true,
);

function pause() {
  const left = PAUSE - Math.abs(Date.now() - sessionStorage.getItem("pressed"));
  document.body.classList.toggle("just-pressed", left > 0);
  clearTimeout(timer);
  if (left > 0) timer = setTimeout(pause, left);
}
pause();
