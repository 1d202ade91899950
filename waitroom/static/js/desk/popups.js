// System notifications, which show over the EHR's window. They name a place, never a patient.
const WHY_OFF = {
  default: "Pop-ups off: test the alarm",
  denied: "Pop-ups blocked",
  insecure: "Pop-ups need HTTPS",
  unsupported: "This browser has no pop-ups",
};
// A promise of each one that is showing, by Reference ID.
const open = new Map();
let hasFailed = false;

function permission() {
  if (!isSecureContext) return "insecure";
  return window.Notification && !hasFailed ? Notification.permission : "unsupported";
}

export function popUp(ringing) {
  showPermission();
  for (const [reference, notification] of open) {
    if (ringing.some((alert) => alert.reference === reference)) continue;
    notification.then((shown) => shown?.close());
    open.delete(reference);
  }
  if (permission() !== "granted") return;
  for (const { reference, headline, location } of ringing.slice(0, 5)) {
    if (!open.has(reference)) open.set(reference, notify(headline, { body: `${location} · ${reference}`, tag: reference, requireInteraction: true }));
  }
}

export async function testPopUp() {
  hasFailed = false;
  if (permission() === "default") await Notification.requestPermission();
  if (permission() === "granted") await notify("Test of the alarm", { body: "Alerts will appear like this.", tag: "test" });
  showPermission();
}

async function notify(title, options) {
  try {
    return Object.assign(new Notification(title, options), { onclick: () => focus() });
  } catch {
    return notifyByWorker(title, options).catch(() => {
      hasFailed = true;
      showPermission();
    });
  }
}

/** Android shows them only through a service worker. */
async function notifyByWorker(title, options) {
  const registration = await navigator.serviceWorker.register(new URL("popup-worker.js", import.meta.url));
  const worker = registration.installing ?? registration.waiting;
  while (!registration.active && worker.state !== "redundant") {
    await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
  }
  await registration.showNotification(title, options);
  return (await registration.getNotifications({ tag: options.tag }))[0];
}

function showPermission() {
  const why = WHY_OFF[permission()];
  Object.assign(document.getElementById("pop-ups"), { hidden: !why, textContent: why ?? "" });
}
