// Copy buttons, keyboard shortcuts and the staff chat.
const $ = (id) => document.getElementById(id);

addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const done = await copy(button.dataset.copy);
  button.focus();
  for (const other of document.querySelectorAll(".copied")) other.classList.remove("copied");
  button.classList.toggle("copied", done);
  $("copy-result").textContent = done ? "Copied." : "The browser would not copy. Select the text instead.";
  $("copy-result").className = done ? "unseen" : "notice warning";
});

async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text).then(() => true, () => false);
  // Plain HTTP on a clinic's own network has no clipboard API.
  const field = Object.assign(document.createElement("textarea"), { value: text, className: "unseen" });
  document.body.append(field);
  field.select();
  const done = document.execCommand("copy");
  field.remove();
  return done;
}

addEventListener("keydown", (event) => {
  if ($("takeover")?.open) return;
  const shortcut = event.altKey && !event.ctrlKey && document.querySelector(`[data-key="${event.code}"]`);
  const rows = [...document.querySelectorAll("[data-row]")];
  const step = rows.includes(event.target) && { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (shortcut || step) event.preventDefault();
  if (shortcut) shortcut.click();
  else if (step) rows[rows.indexOf(event.target) + step]?.focus();
});

const followChat = () => $("chat-log")?.scrollTo(0, $("chat-log").scrollHeight);
addEventListener("htmx:afterSettle", ({ target }) => target.closest("#chat-log") && followChat());
followChat();
addEventListener("htmx:configRequest", ({ target, detail }) => {
  if (target.closest("#chat-log") && $("id_text")?.value) detail.headers["X-Typing"] = "yes";
});
