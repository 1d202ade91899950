// Large text, high contrast and reading aloud, each a class on the page that ends with the visit. Also the wake lock.
const page = document.documentElement;
const toggles = document.querySelectorAll("[data-aid]");

for (const toggle of toggles) {
  toggle.onclick = () => {
    toggle.ariaPressed = page.classList.toggle(toggle.dataset.aid);
    if (toggle.dataset.aid !== "read-aloud") return;
    window.speechSynthesis?.cancel();
    // WebKit stays silent until something has been spoken inside a tap, so the welcome screen is read too.
    const latest = document.querySelector("#log > :last-child > div") ?? document.querySelector("#welcome h2");
    readAloud(latest.textContent, page.lang);
  };
}

/** Needs HTTPS. The browser lets go of the lock whenever the page is hidden, and may want a tap before granting it. */
export function keepAwake() {
  let lock;
  const hold = async () => {
    if (document.hidden || lock?.released === false) return;
    lock = await navigator.wakeLock?.request("screen").catch(() => null);
  };
  document.addEventListener("visibilitychange", hold);
  addEventListener("click", hold);
  hold();
}

export function resetAids() {
  page.className = "";
  for (const toggle of toggles) toggle.ariaPressed = false;
  window.speechSynthesis?.cancel();
}

export function readAloud(text, language) {
  if (!text || !page.classList.contains("read-aloud") || !window.speechSynthesis) return;
  const voices = speechSynthesis.getVoices().filter((voice) => voice.lang.startsWith(language));
  // A voice that is not on the device would send the patient's details to its maker.
  const voice = voices.find((candidate) => candidate.localService);
  if (!voice) return;
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
}

// Some browsers list their voices only after being asked once.
window.speechSynthesis?.getVoices();
