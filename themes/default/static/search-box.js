// Results as you type: below the masthead's field, or in the search page itself.
import { all, element } from "./dom.js";
import words from "./words.js";

/** @typedef {import("./search.js").Answer} Answer */
/** @typedef {import("./search.js").Result} Result */

const ROOT = new URL("..", import.meta.url);
const RESULTS_IN_MASTHEAD = 8;
const RESULTS_ON_PAGE = 20;

/** @param {HTMLFormElement} form */
export default function searchBox(form) {
  const input = form.elements.q;
  const isPage = Boolean(form.closest("main"));
  const step = isPage ? RESULTS_ON_PAGE : RESULTS_IN_MASTHEAD;
  const status = element("p", { role: "status", className: "meta" });
  const list = element("ol");
  const more = isPage ? element("button", { type: "button" }, words.more_results) : element("a", {}, words.all_results);
  const panel = element("div", { className: "found", hidden: true }, status, list, more);
  let latestRequest = 0;

  function hide() {
    panel.hidden = true;
  }

  async function show(limit = step) {
    const request = ++latestRequest;
    const query = input.value.trim();
    const address = query ? `?${new URLSearchParams({ q: query })}` : "./";
    if (isPage) history.replaceState(null, "", address);
    if (!query) return hide();

    const answer = await ask(query, limit);
    if (request !== latestRequest) return;
    const { total, results } = answer ?? { total: 0, results: [] };
    status.textContent = answer ? countInWords(total) : words.search_failed;
    list.replaceChildren(...results.map(resultItem));
    more.hidden = results.length >= total;
    more.href = form.action + address;
    panel.hidden = !isPage && !form.matches(":focus-within");
  }

  async function showMore() {
    const shown = list.children.length;
    await show(shown + step);
    list.children[shown]?.firstChild.focus();
  }

  /** @param {KeyboardEvent} event */
  function handleKey(event) {
    if (event.isComposing) return;
    const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (direction && !panel.hidden) {
      event.preventDefault();
      const stops = [input, ...all("a:not([hidden])", panel)];
      stops.at((stops.indexOf(event.target) + direction) % stops.length).focus();
    } else if (event.key === "Escape" && !panel.hidden && !isPage) {
      event.preventDefault();
      input.focus();
      hide();
    } else if (isTyping(event)) {
      input.focus();
    }
  }

  /** @param {Event} event */
  function hideIfOutside(event) {
    if (!form.contains(event.target)) hide();
  }

  form.append(panel);
  form.onkeydown = handleKey;
  input.oninput = () => show();
  focusOnSlash(input);
  if (isPage) {
    more.onclick = showMore;
    input.value ||= new URLSearchParams(location.search).get("q") ?? "";
    input.focus();
  } else {
    input.onclick = () => show();
    list.onclick = hide;
    addEventListener("click", hideIfOutside);
    addEventListener("focusin", hideIfOutside);
  }
  if (input.value) show();
}

/**
 * The engine is loaded by the first query.
 * @param {string} query
 * @param {number} limit
 * @returns {Promise<Answer | null>} Null if the engine or its index cannot be loaded.
 */
async function ask(query, limit) {
  try {
    const { search } = await import("./search.js");
    return await search(query, { root: ROOT, limit });
  } catch {
    return null;
  }
}

/** @param {number} total */
function countInWords(total) {
  const phrase = [words.no_results, words.one_result][total] ?? words.many_results;
  return phrase.replace("{n}", total);
}

/** @param {Result} result */
function resultItem({ url, title, section, kind, course, year, excerpt }) {
  const facts = [words[kind], course !== title && course, year].filter(Boolean).join(" · ");
  const text = excerpt.map((piece) => (piece.marked ? element("mark", {}, piece.text) : piece.text));
  const link = element(
    "a",
    { href: url },
    element("b", {}, section ? `${title} › ${section}` : title),
    element("p", { className: "meta" }, facts),
    element("p", {}, ...text),
  );
  return element("li", {}, link);
}

/** @param {KeyboardEvent} event */
function isTyping(event) {
  return /^(\S|Backspace)$/.test(event.key) && !event.ctrlKey && !event.metaKey;
}

/** @param {HTMLInputElement} input */
function focusOnSlash(input) {
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || !isTyping(event) || event.target.matches("input, select, textarea")) return;
    event.preventDefault();
    input.focus();
    input.select();
  });
}
