// After Back, the browser puts what was typed into a freshly drawn form. That typing was done over the old
// values, so it must be sent with the old guard: see clinic/web/revisions.py.
addEventListener("pageshow", () => {
  const wentBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  const guards = { ...history.state?.guards };
  for (const form of document.forms) {
    const guard = form.querySelector("[name=guard]");
    const fields = [...form.querySelectorAll("input:not([type=hidden]), textarea, select")];
    if (!guard || !fields.length) continue;
    const key = `${form.getAttribute("action")} ${fields[0].name}`;
    // Firefox keeps typing over a reload, too.
    if (guards[key] && (wentBack || fields.some(isEdited))) guard.value = guards[key];
    guards[key] = guard.value;
  }
  history.replaceState({ ...history.state, guards }, "");
});

function isEdited(field) {
  if (field.options) return [...field.options].some((one) => one.defaultSelected && !one.selected);
  if (["checkbox", "radio"].includes(field.type)) return field.checked !== field.defaultChecked;
  return field.value !== field.defaultValue;
}
