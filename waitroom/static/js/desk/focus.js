// A page that refreshes itself keeps the keyboard's place. htmx does that only for an element with an id.
const focusable = () => [...document.querySelectorAll("#content :is(a[href], button, summary)")];
const nameOf = (element) => `${element.tagName} ${element.getAttribute("href") ?? element.value} ${element.textContent}`;
let held = null;

addEventListener("htmx:beforeSwap", ({ target }) => {
  if (target.id === "content") held = focusable().includes(document.activeElement) ? nameOf(document.activeElement) : null;
});
addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id === "content" && held) focusable().find((each) => nameOf(each) === held)?.focus({ preventScroll: true });
});
