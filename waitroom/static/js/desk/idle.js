// The server decides when a session has been idle too long. This warns first, and tells it of real activity.
const WARNING_SECONDS = 60;

export function watchIdle(secondsLeft, logOff) {
  const warning = document.getElementById("logoff-warning");
  // With HX-Request, the server takes a GET for polling.
  const headers = { ...JSON.parse(document.body.getAttribute("hx-headers")), "HX-Request": "true" };
  let deadline = Date.now() + secondsLeft * 1000;
  let reportedAt = Date.now();
  let stopped = false;

  async function ask(method) {
    // Safari has AbortSignal.timeout only from version 16.
    const patience = new AbortController();
    setTimeout(() => patience.abort(), 5000);
    const reply = await fetch("/desk/session/", { method, headers, signal: patience.signal }).catch(() => null);
    const left = reply?.ok && (await reply.json().catch(() => null));
    if (left) deadline = Date.now() + left.seconds_left * 1000;
    if (stopped) return;
    if (reply?.status === 401 || Date.now() >= deadline) return logOff();
    warning.hidden = deadline - Date.now() > WARNING_SECONDS * 1000;
  }

  function active() {
    if (stopped || (warning.hidden && Date.now() - reportedAt < 30_000)) return;
    reportedAt = Date.now();
    ask("POST");
  }

  // Another tab may have kept the session alive, so the server is asked before anything is shown.
  const timer = setInterval(() => deadline - Date.now() <= WARNING_SECONDS * 1000 && ask("GET"), 3000);
  for (const type of ["click", "keydown", "wheel"]) addEventListener(type, active, { passive: true });
  addEventListener("htmx:responseError", ({ detail }) => detail.xhr.status === 401 && !stopped && logOff());
  return {
    check: () => stopped || ask("GET"),
    stop() {
      stopped = true;
      clearInterval(timer);
    },
  };
}
