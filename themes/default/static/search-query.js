// Reads a query: its words, what the index has for each, and which of them are typos.
import { absorb, lookUp, respellings } from "./search-match.js";
import { bestFit } from "./search-rank.js";
import { isUnspaced, partsOf, terms, words } from "./search-words.js";

/** @typedef {import("./search-index.js").Index} Index */
/** @typedef {import("./search-match.js").Match} Match */

const MAX_WORDS = 24;
const MAX_PARTS = 6;

/** A word on this many pages or fewer may be a typo that those pages share. */
const MAX_PAGES_OF_SHARED_TYPO = 3;

/** A respelling that is this many times as common as the word is presumed to be meant. */
const TYPO_RARITY = 4;

/** Of two spellings that fit the query alike, the commoner is meant. */
const FIT_PER_DOUBLING = 0.02;

/** How much worse such a respelling may fit than the word. Any other must fit better by half as much. */
const FIT_MARGIN = 0.2;

/**
 * @param {Index} index
 * @param {string} query
 * @returns {Promise<{matches: Match[], searched: string | null}>} `searched` is the query as it was understood, if a
 *   word was respelt or is on no page.
 */
export async function readQuery(index, query) {
  // Compatibility forms would split a vowel of Thai and Lao, which the index keeps whole.
  const text = query.replace(/[^\u0e00-\u0eff]+/g, (run) => run.normalize("NFKC"));
  const typed = wordsOf(text);
  const areAllCommon = typed.every(({ term }) => index.isCommon(term));
  const lookUpTyped = async ({ term }) => [await lookUp(index, term, !areAllCommon && index.isCommon(term))];
  const readings = await Promise.all(typed.map(lookUpTyped));

  let searched = text;
  // From the end, so that the offsets of the words still to come stay true.
  for (const [position, { word, at, end }] of [...typed.entries()].reverse()) {
    const [asTyped] = readings[position];
    if (asTyped.isCommon || isUnspaced(word) || asTyped.pages.size > MAX_PAGES_OF_SHARED_TYPO) continue;
    const respelt = await respell(index, asTyped, readings.toSpliced(position, 1).flat());
    if (respelt) readings[position] = [respelt];
    else if (asTyped.pages.size === 0) readings[position] = await lookUpParts(index, word);
    if (respelt || readings[position].length === 0) {
      searched = searched.slice(0, at) + (respelt?.word ?? "") + searched.slice(end);
    }
  }
  const matches = readings.flat().filter((match) => match.pages.size > 0);
  return { matches, searched: searched === text ? null : searched.replace(/\s+/g, " ").trim() };
}

/**
 * Each word once, with its term.
 * @param {string} text
 */
function wordsOf(text) {
  const byTerm = new Map();
  let previousEnd;
  for (const found of words(text)) {
    const term = terms(found.word)[0] ?? found.word;
    // The last character of unspaced text is in the pair before.
    if (found.end !== previousEnd && !byTerm.has(term)) byTerm.set(term, { ...found, term });
    previousEnd = found.end;
  }
  return [...byTerm.values()].slice(0, MAX_WORDS);
}

/**
 * The word one typo away that best fits the rest of the query, unless the word as typed fits clearly better.
 * @param {Index} index
 * @param {Match} asTyped
 * @param {Match[]} others
 * @returns {Promise<Match | undefined>} It has the pages of the word as typed too.
 */
async function respell(index, asTyped, others) {
  const spellings = await respellings(index, asTyped.word, asTyped.pages.size);
  const unmatched = spellings.filter((term) => !asTyped.terms.has(term));
  const candidates = await Promise.all(unmatched.map((term) => lookUp(index, term, index.isCommon(term))));
  if (candidates.length === 0) return undefined;

  let best;
  let fitToBeat = bestFit(asTyped, others, index.pageCount);
  for (const candidate of candidates) {
    const pageCount = candidate.pages.size;
    const presumption = pageCount >= TYPO_RARITY * asTyped.pages.size ? FIT_MARGIN : -FIT_MARGIN / 2;
    const fit = bestFit(candidate, others, index.pageCount) + FIT_PER_DOUBLING * Math.log2(pageCount) + presumption;
    if (fit > fitToBeat) [best, fitToBeat] = [candidate, fit];
  }
  if (best) absorb(best, asTyped);
  return best;
}

/**
 * For an identifier that is spelt otherwise on the site, as `cuda_memcpy` is. Nothing, unless all parts are found.
 * @param {Index} index
 * @param {string} word
 * @returns {Promise<Match[]>}
 */
async function lookUpParts(index, word) {
  const parts = partsOf(word).slice(0, MAX_PARTS).flatMap(terms);
  const matches = await Promise.all(parts.map((part) => lookUp(index, part, index.isCommon(part))));
  return matches.every((match) => match.isCommon || match.pages.size > 0) ? matches : [];
}
