// Results as you type: below the masthead's field, or in the search page itself.
import { all, element } from "./dom.js";
import words from "./words.js";

/** @typedef {import("./search.js").Answer} Answer */
/** @typedef {import("./search.js").Result} Result */
/** @typedef {import("./search-index.js").Course} Course */

/**
 * The results that the reader left by a link. The history keeps them for the way back.
 * @typedef {{query: string, course: string, limit: number, followed: number, scrollTop: number}} Visit
 */

const ROOT = new URL("..", import.meta.url);
const RESULTS_IN_MASTHEAD = 8;
const RESULTS_ON_PAGE = 20;

/** @param {HTMLFormElement} form */
export function addPanel(form) {
  const input = form.elements.q;
  const isPage = Boolean(form.closest("main"));
  const step = isPage ? RESULTS_ON_PAGE : RESULTS_IN_MASTHEAD;
  const status = element("p", { role: "status", className: "meta" });
  const scope = element("select", { ariaLabel: words.search_in, hidden: true }, new Option(words.everywhere, ""));
  const list = element("ol");
  const more = isPage ? element("button", { type: "button" }, words.more_results) : element("a", {}, words.all_results);
  const panel = element("div", { className: "found", hidden: true }, element("div", {}, status, scope), list, more);
  const scroller = isPage ? document.scrollingElement : panel;
  let latestRequest = 0;
  let offering;

  async function show(limit = step) {
    const request = ++latestRequest;
    const query = input.value.trim();
    // A field without a name is not submitted.
    scope.name = scope.value && "course";
    const address = query ? `?${new URLSearchParams(new FormData(form))}` : location.pathname;
    if (isPage) history.replaceState(history.state, "", address);
    if (!query) return hide();

    offering ??= offerScopes(scope, isPage);
    const [answer] = await Promise.all([ask(query, { limit, course: scope.value }), offering]);
    if (request !== latestRequest) return;
    const { total, results } = answer ?? { total: 0, results: [] };
    status.textContent = answer ? summaryOf(answer) : words.search_failed;
    list.replaceChildren(...results.map(resultItem));
    more.hidden = results.length >= total;
    more.href = form.action + address;
    panel.hidden = !isPage && !form.matches(":focus-within");
  }

  function hide() {
    panel.hidden = true;
  }

  async function showMore() {
    const shown = list.children.length;
    await show(shown + step);
    list.children[shown]?.firstChild.focus();
  }

  /** @param {MouseEvent} event */
  function leave(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    const followed = [...list.children].indexOf(event.target.closest("li"));
    const limit = Math.max(step, list.children.length);
    remember({ query: input.value, course: scope.value, limit, followed, scrollTop: scroller.scrollTop });
    if (!isPage) hide();
  }

  async function comeBack() {
    const visit = history.state?.search;
    if (!visit) return;
    remember(undefined);
    input.value = visit.query;
    choose(scope, visit.course);
    if (!isPage) input.focus({ preventScroll: true });
    await show(visit.limit);
    list.children[visit.followed]?.firstChild.focus({ preventScroll: true });
    scroller.scrollTop = visit.scrollTop;
  }

  /** @param {KeyboardEvent} event */
  function handleKey(event) {
    if (event.isComposing || (event.target === scope && event.key !== "Escape")) return;
    const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (direction && !panel.hidden) {
      event.preventDefault();
      const stops = [input, ...all("a:not([hidden])", panel)];
      stops.at((stops.indexOf(event.target) + direction) % stops.length).focus();
    } else if (event.key === "Escape" && !panel.hidden && !isPage) {
      event.preventDefault();
      input.focus();
      hide();
    } else if (/^(\S|Backspace)$/.test(event.key) && !event.ctrlKey && !event.metaKey) {
      input.focus();
    }
  }

  /** @param {Event} event */
  function hideIfOutside(event) {
    if (!form.contains(event.target)) hide();
  }

  form.append(panel);
  form.onkeydown = handleKey;
  form.oninput = () => show();
  list.onclick = leave;
  // A browser may keep the page alive while the reader is away.
  addEventListener("pageshow", comeBack);
  if (isPage) {
    more.onclick = showMore;
    const address = new URLSearchParams(location.search);
    input.value ||= address.get("q") ?? "";
    choose(scope, address.get("course") ?? "");
  } else {
    input.onclick = () => show();
    addEventListener("click", hideIfOutside);
    addEventListener("focusin", hideIfOutside);
  }
  if (history.state?.search) return comeBack();
  if (isPage) input.focus();
  if (input.value) show();
}

/** @param {Visit | undefined} visit */
function remember(visit) {
  history.replaceState({ ...history.state, search: visit }, "");
}

/**
 * @param {string} query
 * @param {{limit: number, course: string}} options
 * @returns {Promise<Answer | null>} Null if the engine or its index cannot be loaded.
 */
async function ask(query, options) {
  try {
    const { search } = await import("./search.js");
    return await search(query, { root: ROOT, ...options });
  } catch {
    return null;
  }
}

/**
 * The search page offers every course and edition, and a course's page those that it belongs to.
 * @param {HTMLSelectElement} scope
 * @param {boolean} isPage
 */
async function offerScopes(scope, isPage) {
  const here = location.pathname.slice(ROOT.pathname.length);
  if (!isPage && !here.startsWith("courses/")) return;
  try {
    const { courses } = await import("./search.js");
    const known = await courses(ROOT);
    const chosen = scope.value;
    scope.replaceChildren(scope.options[0], ...(isPage ? allScopes(known) : scopesAround(here, known)));
    choose(scope, chosen);
    scope.hidden = scope.options.length === 1;
  } catch {
    // The search itself reports an index that cannot be loaded.
  }
}

/** @param {Course[]} courses */
function allScopes(courses) {
  const options = [];
  for (const { name, title, editions } of courses.toSorted((a, b) => a.title.localeCompare(b.title))) {
    options.push(new Option(title, name));
    for (const edition of editions) options.push(new Option(`${title} · ${edition.title}`, edition.name));
  }
  return options;
}

/**
 * @param {string} address A page's, relative to the site's root.
 * @param {Course[]} courses
 */
function scopesAround(address, courses) {
  const path = decodeURIComponent(address);
  const holdsPage = (edition) => path.startsWith(decodeURIComponent(edition.url));
  const course = courses.find(({ name, editions }) => name === path.split("/")[1] || editions.some(holdsPage));
  if (!course) return [];
  // Editions may lie in one another, and the innermost has the longest address.
  const [edition] = course.editions.filter(holdsPage).sort((a, b) => b.url.length - a.url.length);
  const options = [new Option(words.this_course, course.name)];
  if (edition) options.push(new Option(words.this_edition, edition.name));
  return options;
}

/**
 * @param {HTMLSelectElement} scope
 * @param {string} course The name of a course or an edition. If the menu lacks it, it is added under that name.
 */
function choose(scope, course) {
  scope.value = course;
  if (scope.value !== course) scope.add(new Option(course, course, false, true));
}

/** @param {Answer} answer */
function summaryOf({ total, searched }) {
  const count = ([words.no_results, words.one_result][total] ?? words.many_results).replace("{n}", total);
  if (!searched || total === 0) return count;
  return words.searched_for.replace("{results}", count).replace("{query}", () => searched);
}

/** @param {Result} result */
function resultItem({ url, markedUrl = url, title, section, kind, course, edition, year, excerpt, picture }) {
  const isYearNamed = edition?.includes(year);
  const facts = [words[kind], course !== title && course, edition, !isYearNamed && year].filter(Boolean).join(" · ");
  const text = excerpt.map((piece) => (piece.marked ? element("mark", {}, piece.text) : piece.text));
  const link = element(
    "a",
    { href: markedUrl },
    element("b", {}, section ? `${title} › ${section}` : title),
    element("p", { className: "meta" }, facts),
    element("p", {}, ...text),
  );
  if (picture) {
    const { url: src, width, height } = picture;
    // The slide's words stand beside it. `loading` counts only if it is set before `src`.
    link.prepend(element("img", { loading: "lazy", alt: "", width, height, src }));
  }
  return element("li", {}, link);
}
