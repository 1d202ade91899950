// Alert cards. Urgent ones cover the page, and the rest are listed on the desk page.
const $ = (id) => document.getElementById(id);
const cards = new Map();
let covering = false;

export function showCards(alerts, urgent) {
  // Only a card that changed is redrawn, so that a half-made choice on another one is kept.
  for (const [reference, card] of cards) {
    const alert = alerts.find((other) => other.reference === reference);
    if (alert && alert.html === card.html) continue;
    card.node.remove();
    cards.delete(reference);
    const chosen = card.node.querySelector("select")?.value;
    const select = alert && chosen && cardOf(alert).querySelector("select");
    if (select) select.value = chosen;
  }
  fill($("urgent-alerts"), urgent);
  if ($("alerts")) {
    fill($("alerts"), alerts.filter((alert) => !urgent.includes(alert)));
    $("no-alerts").hidden = alerts.length > 0;
  }
  cover(urgent);
  showTaken(alerts.filter((alert) => alert.kind === "emergency" && alert.owner && !alert.rings));
  showAges();
}

function cardOf({ reference, html, headline }) {
  if (!cards.has(reference)) {
    const node = html
      ? document.createRange().createContextualFragment(html).firstElementChild
      : Object.assign(document.createElement("p"), { className: "alert", textContent: headline });
    cards.set(reference, { html, node });
  }
  return cards.get(reference).node;
}

function fill(list, alerts) {
  const nodes = alerts.map(cardOf);
  for (const node of [...list.children]) if (!nodes.includes(node)) node.remove();
  nodes.forEach((node, place) => {
    if (list.children[place] === node) return;
    list.insertBefore(node, list.children[place] ?? null);
    htmx.process(node);
  });
}

function cover(urgent) {
  const dialog = $("takeover");
  covering = urgent.length > 0;
  $("takeover-title").textContent = urgent.length > 1 ? `${urgent.length} alerts need someone now` : "Someone is needed now";
  dialog.className = urgent[0]?.kind ?? "";
  // Escape does not dismiss an emergency.
  dialog.onclose = () => covering && !dialog.open && dialog.showModal();
  dialog.oncancel = (event) => event.preventDefault();
  // Whoever lost the race for one alert must see so while another still covers the page.
  const place = covering ? dialog : $("refusal-place");
  if ($("refusal").parentNode !== place) {
    if (covering) $("refusal").replaceChildren();
    place.insertBefore($("refusal"), covering ? $("urgent-alerts") : null);
  }
  if (covering && !dialog.open) dialog.showModal();
  if (!covering && dialog.open) dialog.close();
}

function showTaken(taken) {
  const texts = taken.slice(0, 5).map(({ owner, headline, reference }) => `Another alert, ${reference}: ${owner} has taken ${headline}.`);
  if ($("taken").textContent === texts.join("")) return;
  $("taken").replaceChildren(...texts.map((textContent) => Object.assign(document.createElement("p"), { className: "notice", textContent })));
}

function showAges() {
  for (const age of document.querySelectorAll("[data-since]")) {
    const seconds = Math.max(0, Math.round((Date.now() - Date.parse(age.dataset.since)) / 1000));
    age.textContent = seconds < 60 ? `${seconds} s ago` : `${Math.floor(seconds / 60)} min ago`;
  }
}
setInterval(showAges, 1000);
