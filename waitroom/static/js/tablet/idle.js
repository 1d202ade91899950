const WARNING_SECONDS = 30;

/** Warns, then calls `expire`. Any touch or key starts the wait again, as often as the patient likes.
 * So does `isWaiting`, for as long as it gives true. */
export function watchIdle(expire, isWaiting) {
  const warning = document.getElementById("idle");
  let patience = null;
  let timer;

  function restart() {
    clearTimeout(timer);
    warning.hidden = true;
    if (patience) timer = setTimeout(warn, patience * 1000);
  }

  async function warn() {
    const started = timer;
    const waiting = await isWaiting();
    if (started !== timer || !patience) return;
    if (waiting) return restart();
    warning.hidden = false;
    timer = setTimeout(expire, WARNING_SECONDS * 1000);
  }

  for (const type of ["click", "keydown", "input", "touchmove", "wheel"]) addEventListener(type, restart, { passive: true });
  const allow = (seconds) => {
    patience = seconds;
    restart();
  };
  return { allow, stop: () => allow(null) };
}
