// Filters the lists below the form. The address holds the state, so that a view can be shared.
import { all } from "./dom.js";
import words from "./words.js";

/** @type {WeakMap<HTMLElement, string>} */
const foldedTexts = new WeakMap();

/** @param {HTMLFormElement} form */
export default function filters(form) {
  const fields = all("[name]", form);
  const rows = all("li[data-kind]");
  const lists = all("ul:has(> [data-kind])");

  function apply() {
    const chosen = fields.filter((field) => field.value);
    const tests = chosen.map(testFor);
    let shown = 0;
    for (const row of rows) {
      row.hidden = !tests.every((test) => test(row));
      if (!row.hidden) shown++;
    }
    lists.forEach(resize);
    form.querySelector("output").value = words.shown.replace("{n}", shown).replace("{total}", rows.length);
    const query = new URLSearchParams(chosen.map((field) => [field.name, field.value]));
    history.replaceState(null, "", chosen.length ? `?${query}` : "./");
  }

  fillFromAddress(fields);
  form.oninput = apply;
  // The fields are cleared only after this event.
  form.onreset = () => setTimeout(apply);
  form.onsubmit = (event) => event.preventDefault();
  apply();
}

/** @param {(HTMLInputElement | HTMLSelectElement)[]} fields */
function fillFromAddress(fields) {
  const query = new URLSearchParams(location.search);
  for (const field of fields) {
    const value = query.get(field.name);
    if (!value) continue;
    field.value = value;
    // A value that nothing has any more finds nothing, rather than everything.
    if (!field.value) field.add(new Option(value, value, false, true));
  }
}

/**
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @returns {(row: HTMLElement) => boolean} Whether a row has what the field asks for.
 */
function testFor({ name, value }) {
  if (name === "text") {
    const wanted = fold(value).split(/\s+/);
    return (row) => wanted.every((word) => foldedText(row).includes(word));
  }
  return (row) => row.getAttribute(`data-${name}`).split(" ").includes(value);
}

/** @param {HTMLElement} row */
function foldedText(row) {
  if (!foldedTexts.has(row)) foldedTexts.set(row, fold(row.textContent));
  return foldedTexts.get(row);
}

/**
 * Without accents, and in lower case.
 * @param {string} text
 */
function fold(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * Updates the height that the style sheet reserves for a list while it is off screen.
 * @param {HTMLElement} list
 */
function resize(list) {
  list.style.setProperty("--rows", all("li:not([hidden])", list).length);
  // Reinserting resets `content-visibility`, or a list that was in view while short would be laid out at full length.
  list.after(list);
}
