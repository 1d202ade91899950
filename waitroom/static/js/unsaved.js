// On a page with two forms, sending one would throw away what was typed in the other.
const edited = new Set();
addEventListener("input", ({ target }) => target.form && edited.add(target.form));
addEventListener("submit", (event) => {
  if (![...edited].some((form) => form !== event.target)) return;
  if (!confirm("What you typed in the other form on this page is not saved, and will be lost. Go on?")) event.preventDefault();
});
