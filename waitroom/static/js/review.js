// Goes from call to call by one key. The keys work only while the focus is on the call, and not in a field.
const call = document.getElementById("reviewing");
// A second tap, or a key that is held down, would confirm a call that nobody has read.
const DOUBLE_TAP = 300;

call.addEventListener("keydown", (event) => {
  if (event.key === "Escape") return call.focus({ preventScroll: true });
  const control = call.querySelector(`[data-shortcut="${CSS.escape(event.key.toLowerCase())}"]`);
  if (!control || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.closest("input, select, textarea")) return;
  event.preventDefault();
  const since = Math.abs(Date.now() - sessionStorage.getItem("reviewed"));
  if (event.repeat || since < DOUBLE_TAP) return;
  sessionStorage.setItem("reviewed", Date.now());
  control.click();
});
if (!document.querySelector("[role=alert]:not([hidden])")) call.focus({ preventScroll: true });
