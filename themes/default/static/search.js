// Answers a query from the index that docs/contributing.md describes: reads it, ranks the pages, and quotes the best.
import { excerptOf, termsIn } from "./search-excerpt.js";
import { withIndex } from "./search-index.js";
import { readQuery } from "./search-query.js";
import { rank } from "./search-rank.js";

export { terms, words } from "./search-words.js";

/** @typedef {import("./search-excerpt.js").Piece} Piece */
/** @typedef {import("./search-index.js").Page} Page */
/** @typedef {import("./search-index.js").Picture} Picture */
/** @typedef {import("./search-match.js").Match} Match */

/**
 * Its `url` is absolute, and leads to the section or the line. `markedUrl` leads on to the words, and marks them.
 * @typedef {Page & {markedUrl: string, section: string, excerpt: Piece[], picture: Picture | null}} Result
 */

/** @typedef {{total: number, results: Result[], searched: string | null}} Answer */

/**
 * @typedef {object} Options
 * @property {string | URL} root The site's, with its final `/`.
 * @property {number} [limit]
 * @property {string} [course] The name of the only course or edition to search.
 */

/** How many characters of a passage tell the page where to scroll to. */
const LANDMARK_LENGTH = 24;

/**
 * @param {string} query
 * @param {Options} options
 * @returns {Promise<Answer>}
 */
export function search(query, options) {
  return withIndex(options.root, (index) => answer(index, query, options));
}

/**
 * The courses and editions that a search can be narrowed to.
 * @param {string | URL} root
 */
export function courses(root) {
  return withIndex(root, (index) => index.courses());
}

/**
 * @param {import("./search-index.js").Index} index
 * @param {string} text
 * @param {Options} options
 * @returns {Promise<Answer>}
 */
async function answer(index, text, { root, limit = 10, course }) {
  const query = await readQuery(index, text);
  const hits = rank(query, index.pages, course ? await index.pagesIn(course) : undefined);
  const telling = query.matches.filter((match) => !match.isCommon);
  const results = hits.slice(0, limit).map(async ({ page, version, place }) => {
    return resultOf(await index.passage(page.id, place.passage, version), telling, place.isHeadingOnly, root);
  });
  return { total: hits.length, results: await Promise.all(results), searched: query.searched };
}

/**
 * @param {import("./search-index.js").Passage} passage
 * @param {Match[]} matches
 * @param {boolean} isHeadingOnly Whether the passage's text adds no word of the query to those in its heading.
 * @param {string | URL} root
 * @returns {Result}
 */
function resultOf({ page, place, section, text, picture }, matches, isHeadingOnly, root) {
  const { focus, excerpt } = excerptOf(text, matches);
  let anchor = place;
  if (typeof place === "number") {
    const linesBefore = text.slice(0, focus).split("\n").length - 1;
    anchor = `L${place + linesBefore}`;
  }
  const fragment = anchor ? `#${encodeURIComponent(anchor)}` : "";

  const marking = new URLSearchParams({ mark: [...termsIn(`${page.title} ${section} ${text}`, matches)].join(" ") });
  if (!isHeadingOnly) marking.set("at", text.slice(focus, focus + LANDMARK_LENGTH).split("\n")[0]);
  // Without a server, a folder's address does not lead to its page.
  const isOffline = globalThis.location?.protocol === "file:";
  const address = `${root}${page.url}`.replace(/\/$/, isOffline ? "/index.html" : "/");
  return {
    ...page,
    url: address + fragment,
    markedUrl: `${address}?${marking}${fragment}`,
    section,
    excerpt,
    picture: picture ? { ...picture, url: `${root}${picture.url}` } : null,
  };
}
