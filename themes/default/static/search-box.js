// A search field. Its results are loaded when they are first needed.

/** @param {HTMLFormElement} form */
export default function searchBox(form) {
  const input = form.elements.q;
  let loading;

  function load() {
    loading ??= import("./search-panel.js").then(({ addPanel }) => addPanel(form));
  }

  input.addEventListener("focus", load);
  input.addEventListener("input", load);
  if (form.closest("main") || history.state?.search || input.matches(":focus")) load();

  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input, select, textarea")) return;
    event.preventDefault();
    input.focus();
    input.select();
  });
}
