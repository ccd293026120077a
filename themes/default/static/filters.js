// Filters the lists below the form. The address holds the state, so that a view can be shared.
import { all, element } from "./dom.js";
import { fold } from "./fold.js";
import words from "./words.js";

/**
 * One field of the form.
 * @typedef {object} Filter
 * @property {string} name
 * @property {() => string} value As the address has it. Empty if nothing is asked for.
 * @property {() => (row: HTMLElement) => boolean} test
 */

/** A longer menu cannot be scrolled through, and becomes a field to type in. */
const MAX_MENU_LENGTH = 100;
const MAX_SUGGESTIONS = 20;

/** @type {WeakMap<HTMLElement, string>} */
const foldedTexts = new WeakMap();

/** @param {HTMLFormElement} form */
export default function filters(form) {
  all("[name=language] option:not([value=''])", form).forEach(nameLanguage);
  const address = new URLSearchParams(location.search);
  const fields = all("[name]", form).map((field) => filterOf(field, address.get(field.name) ?? ""));
  const lists = all("ul:has(> [data-kind]), .initial ul");
  const rows = lists.flatMap((list) => [...list.children]);

  function apply() {
    const chosen = fields.filter((field) => field.value());
    const tests = chosen.map((field) => field.test());
    let shown = 0;
    for (const row of rows) {
      row.hidden = !tests.every((test) => test(row));
      if (!row.hidden) shown++;
    }
    lists.forEach(resize);
    form.querySelector("output").value = words.shown.replace("{n}", shown).replace("{total}", rows.length);
    const query = new URLSearchParams(chosen.map((field) => [field.name, field.value()]));
    history.replaceState(history.state, "", (chosen.length ? `?${query}` : location.pathname) + location.hash);
  }

  form.oninput = apply;
  // The fields are cleared only after this event.
  form.onreset = () => setTimeout(apply);
  form.onsubmit = (event) => event.preventDefault();
  apply();
}

/** @param {HTMLOptionElement} option */
function nameLanguage(option) {
  try {
    option.text = new Intl.DisplayNames(document.documentElement.lang, { type: "language" }).of(option.value);
  } catch {
    // What is no language tag stays as it was written.
  }
}

/**
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {string} value To start with.
 * @returns {Filter}
 */
function filterOf(field, value) {
  if (field instanceof HTMLInputElement) return textFilter(field, value);
  // A name's address may have gained or lost an accent since it was shared.
  const option = value && [...field.options].find((candidate) => fold(candidate.value) === fold(value));
  if (field.length > MAX_MENU_LENGTH) return typedFilter(field, option?.text ?? value);
  // A value that nothing has any more finds nothing, rather than everything.
  if (value && !option) field.add(new Option(value, value));
  if (value) field.value = option?.value ?? value;
  return { name: field.name, value: () => field.value, test: () => hasAny(field.name, [field.value]) };
}

/**
 * @param {HTMLInputElement} input
 * @param {string} text
 * @returns {Filter}
 */
function textFilter(input, text) {
  input.value ||= text;
  return { name: input.name, value: () => input.value, test: () => hasWords(input.value) };
}

/**
 * Replaces a menu by a field that suggests its options, and finds the rows of all that match what is typed.
 * @param {HTMLSelectElement} menu
 * @param {string} text
 * @returns {Filter}
 */
function typedFilter(menu, text) {
  const { id, name } = menu;
  const options = [...menu.options].slice(1);
  const suggestions = element("datalist", { id: `${id}:options` });
  const input = element("input", { id, name, value: text, autocapitalize: "off", spellcheck: false });
  input.setAttribute("list", suggestions.id);
  menu.replaceWith(input, suggestions);

  const names = new Map(options.map((option) => [option, nameParts(option.text)]));
  const chosen = () => options.find((option) => option.text === input.value);
  function test() {
    const matching = chosen() ? [chosen()] : startingWith(input.value, names);
    suggestions.replaceChildren(...matching.slice(0, MAX_SUGGESTIONS).map((option) => new Option(option.text)));
    return hasAny(
      name,
      matching.map((option) => option.value),
    );
  }
  return { name, value: () => chosen()?.value ?? input.value, test };
}

/**
 * The options in which each typed word starts a part of the name. Those with the whole words come first.
 * @param {string} text
 * @param {Map<HTMLOptionElement, string[]>} names
 */
function startingWith(text, names) {
  const typed = nameParts(text);
  const [whole, begun] = [[], []];
  for (const [option, parts] of names) {
    if (!typed.every((word) => parts.some((part) => part.startsWith(word)))) continue;
    const isWhole = typed.every((word) => parts.includes(word) || parts.includes(`${word},`));
    (isWhole ? whole : begun).push(option);
  }
  return [...whole, ...begun];
}

/**
 * A family name keeps its comma, so "Li," finds no Liu.
 * @param {string} name
 */
function nameParts(name) {
  return comparable(name).match(/[^\s,.()/-]+,?/g) ?? [];
}

/**
 * @param {string} facet
 * @param {string[]} values
 * @returns {(row: HTMLElement) => boolean}
 */
function hasAny(facet, values) {
  const wanted = new Set(values);
  return (row) => row.dataset[facet]?.split(" ").some((value) => wanted.has(value));
}

/**
 * The words may come in any order, so "Family, Given" finds "Given Family".
 * @param {string} text
 * @returns {(item: HTMLElement) => boolean}
 */
function hasWords(text) {
  const wanted = comparable(text.replace(/\b(https?:\/\/)?(dx\.)?doi(\.org\/|:)/i, "")).split(/[\s,]+/);
  return (item) => {
    // A row names only its first few people, but has the slugs of all.
    if (!foldedTexts.has(item)) {
      foldedTexts.set(item, comparable([item.textContent, item.dataset.person, item.dataset.text].join(" ")));
    }
    return wanted.every((word) => foldedTexts.get(item).includes(word));
  };
}

/**
 * Without the signs that a name loses in its slug.
 * @param {string} text
 */
function comparable(text) {
  return fold(text).replace(/['’]|\.(?=\s|$)/g, "");
}

/**
 * Updates the height that the style sheet reserves for a list while it is off screen.
 * @param {HTMLElement} list
 */
function resize(list) {
  const rows = all("li:not([hidden])", list).length;
  list.style.setProperty("--rows", rows);
  list.closest(".initial")?.toggleAttribute("hidden", rows === 0);
  // Reinserting resets `content-visibility`, or a list that was in view while short would be laid out at full length.
  list.after(list);
}
