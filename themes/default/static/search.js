// Answers a query from the index that docs/search.md describes: matches each word, ranks the pages, quotes the best.
import { excerptOf } from "./search-excerpt.js";
import { Index, forgetFiles } from "./search-index.js";
import { matchWord } from "./search-match.js";
import { words } from "./search-words.js";

export { terms, words } from "./search-words.js";

/** @typedef {import("./search-excerpt.js").Piece} Piece */
/** @typedef {import("./search-index.js").Page} Page */
/** @typedef {import("./search-match.js").Match} Match */
/** @typedef {Page & {section: string, excerpt: Piece[]}} Result Its `url` is absolute, and leads to the passage. */
/** @typedef {{total: number, results: Result[]}} Answer */

/**
 * A page that has some of the query's words.
 * @typedef {object} Hit
 * @property {number} page
 * @property {number} matchCount
 * @property {number} score
 * @property {Map<number, number>} passageScores
 * @property {{number: number, score: number}} bestPassage
 */

const MAX_QUERY_WORDS = 12;
const STOP_WORD = /^(an?|and|are|do|for|how|i|in|is|of|on|the|to|what|with)$/i;

/** If no page has every word, one in this many may be missing. */
const WORDS_PER_MISS = 3;

/** If a query finds nothing, a word on fewer pages than this may be a typo that those pages share. */
const MIN_PAGES_OF_SURE_WORD = 4;

/**
 * @param {string} query
 * @param {{root: string | URL, limit?: number}} options `root` is the site's, with its final `/`.
 * @returns {Promise<Answer>}
 */
export async function search(query, { root, limit = 10 }) {
  try {
    return await answer(query, root, limit);
  } catch {
    // After a deploy the old files are gone: start afresh.
    forgetFiles();
    return answer(query, root, limit);
  }
}

/**
 * @param {string} query
 * @param {string | URL} root
 * @param {number} limit
 * @returns {Promise<Answer>}
 */
async function answer(query, root, limit) {
  const index = await Index.open(root);
  const queryWords = wordsOfQuery(query);
  const allowedMisses = Math.floor(queryWords.length / WORDS_PER_MISS);
  for (const minPages of [1, MIN_PAGES_OF_SURE_WORD]) {
    const matchesByWord = await Promise.all(queryWords.map((word) => matchWord(index, word, minPages)));
    const matches = matchesByWord.flat();
    const hits = rank(hitsOf(matches, index.pageCount), matches.length - allowedMisses);
    if (hits.length === 0) continue;
    const passages = await Promise.all(hits.slice(0, limit).map((hit) => index.passage(hit.bestPassage.number)));
    return { total: hits.length, results: passages.map((passage) => resultOf(passage, matches, root)) };
  }
  return { total: 0, results: [] };
}

/**
 * Each word once, and without stop words unless there are no others.
 * @param {string} query
 */
function wordsOfQuery(query) {
  const typed = [];
  let previousEnd;
  for (const { word, end } of words(query.normalize("NFKC"))) {
    // A Chinese phrase's last character is in the pair before.
    if (end !== previousEnd) typed.push(word);
    previousEnd = end;
  }
  const telling = typed.filter((word) => !STOP_WORD.test(word));
  return [...new Set(telling.length ? telling : typed)].slice(0, MAX_QUERY_WORDS);
}

/**
 * Adds up the matches for each page and for each of its passages. A rare word counts for more.
 * @param {Match[]} matches
 * @param {number} pageCount Of the whole site.
 * @returns {Hit[]}
 */
function hitsOf(matches, pageCount) {
  const hits = new Map();
  for (const match of matches) {
    const rarity = Math.log(2 + pageCount / match.pages.size);
    for (const [page, { score, passages }] of match.pages) {
      if (!hits.has(page)) {
        const bestPassage = { number: page, score: 0 };
        hits.set(page, { page, matchCount: 0, score: 0, passageScores: new Map(), bestPassage });
      }
      const hit = hits.get(page);
      hit.matchCount++;
      hit.score += rarity * score;
      creditPassages(hit, passages, rarity);
    }
  }
  return [...hits.values()];
}

/**
 * @param {Hit} hit
 * @param {number[]} passages Those that hold one word, the best first.
 * @param {number} rarity The word's.
 */
function creditPassages(hit, passages, rarity) {
  for (const [position, number] of passages.entries()) {
    // Holding the word at all counts for more than being its best passage.
    const credit = rarity * (2 + 1 / (position + 1));
    const score = (hit.passageScores.get(number) ?? 0) + credit;
    hit.passageScores.set(number, score);
    if (score > hit.bestPassage.score) hit.bestPassage = { number, score };
  }
}

/**
 * The hits with the most matches, the best first. Of two equals, the newer page has the lower number.
 * @param {Hit[]} hits
 * @param {number} minMatches
 */
function rank(hits, minMatches) {
  let needed = minMatches;
  for (const hit of hits) needed = Math.max(needed, hit.matchCount);
  // Words that share a passage count more.
  const worth = (hit) => hit.score * Math.sqrt(hit.bestPassage.score);
  return hits.filter((hit) => hit.matchCount >= needed).sort((a, b) => worth(b) - worth(a) || a.page - b.page);
}

/**
 * @param {import("./search-index.js").Passage} passage
 * @param {Match[]} matches
 * @param {string | URL} root
 * @returns {Result}
 */
function resultOf({ page, place, section, text }, matches, root) {
  const { focus, excerpt } = excerptOf(text, matches);
  let anchor = place;
  if (typeof place === "number") {
    const linesBefore = text.slice(0, focus).split("\n").length - 1;
    anchor = `L${place + linesBefore}`;
  }
  const fragment = anchor ? `#${encodeURIComponent(anchor)}` : "";
  return { ...page, url: `${root}${page.url}${fragment}`, section, excerpt };
}
