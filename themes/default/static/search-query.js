// Reads a query: its words, what the index has for each, and which of them are typos.
import { absorb, lookUp } from "./search-match.js";
import { respell } from "./search-spelling.js";
import { synonymsOf } from "./search-synonyms.js";
import { partsOf, terms, words } from "./search-words.js";

/** @typedef {import("./search-index.js").Index} Index */
/** @typedef {import("./search-match.js").Match} Match */

/**
 * @typedef {object} Query
 * @property {Match[]} matches One for each word that the site has, in order. A word that recurs has the same again.
 * @property {boolean} isQuestion Whether it is put in a sentence, and so asks for an explanation.
 * @property {string | null} searched The query as it was understood, if a word was respelt or is on no page.
 */

const MAX_WORDS = 24;
const MAX_PARTS = 6;

/** A query of this many words is taken for a sentence, even if none is like "the". */
const MIN_SENTENCE_WORDS = 4;

/** How far a synonym counts as the word. */
const SYNONYM_SHARE = 0.65;

/** The `v2` of `2101.01234v2`. A record may name another version, or none. */
const ARXIV_VERSION = /(?<=\b\d{4}\.\d{4,5}|\/\d{7})v\d+\b/g;

/**
 * @param {Index} index
 * @param {string} query
 * @returns {Promise<Query>}
 */
export async function readQuery(index, query) {
  // Compatibility forms would split a vowel of Thai and Lao, which the index keeps whole.
  const text = query.replace(/[^\u0e00-\u0eff]+/g, (run) => run.normalize("NFKC")).replace(ARXIV_VERSION, "");
  const typed = wordsOf(text);
  const commonCount = typed.filter(({ term }) => index.isCommon(term)).length;
  const isQuestion = typed.length >= MIN_SENTENCE_WORDS || (commonCount > 0 && commonCount < typed.length);

  /** @type {Map<string, Match[]>} What each term is read as. */
  const readings = new Map();
  const inOrder = () => typed.flatMap(({ term }) => readings.get(term));
  async function read(term) {
    const isCommon = index.isCommon(term) && commonCount < typed.length;
    readings.set(term, [await lookUp(index, term, { isCommon, mayBeUnfinished: true })]);
  }
  const distinct = new Map(typed.map(({ term, word }) => [term, word]));
  await Promise.all([...distinct.keys()].map(read));

  const corrections = new Map();
  for (const [term, word] of distinct) {
    const [asTyped] = readings.get(term);
    const respelt = await respell(index, asTyped, inOrder());
    if (respelt) {
      readings.set(term, [respelt]);
      corrections.set(term, respelt.word);
    } else if (!asTyped.isCommon && asTyped.pages.size === 0 && partsOf(word).length > 1) {
      readings.set(term, await lookUpParts(index, word));
    }
  }
  if (isQuestion) await Promise.all([...readings.values()].flat().map((match) => addSynonyms(index, match)));
  for (const [term, matches] of readings) {
    if (!matches.some((match) => match.isCommon || match.pages.size > 0)) corrections.set(term, "");
  }

  const matches = inOrder().filter((match) => match.isCommon || match.pages.size > 0);
  return { matches, isQuestion, searched: corrections.size > 0 ? corrected(text, typed, corrections) : null };
}

/**
 * The words with their terms.
 * @param {string} text
 */
function wordsOf(text) {
  const all = [...words(text)];
  // The last character of unspaced text is in the pair before.
  const whole = all.filter(({ end }, position) => end !== all[position - 1]?.end);
  return whole.slice(0, MAX_WORDS).map((found) => ({ ...found, term: terms(found.word)[0] ?? found.word }));
}

/**
 * @param {string} text
 * @param {{term: string, at: number, end: number}[]} typed
 * @param {Map<string, string>} corrections By the terms that they replace.
 */
function corrected(text, typed, corrections) {
  // From the end, so that the offsets of the words still to come stay true.
  for (const { term, at, end } of typed.toReversed()) {
    if (corrections.has(term)) text = text.slice(0, at) + corrections.get(term) + text.slice(end);
  }
  return text.replace(/\s+/g, " ").trim();
}

/**
 * @param {Index} index
 * @param {Match} match
 */
async function addSynonyms(index, match) {
  const synonyms = await Promise.all(synonymsOf(match.word).map((word) => lookUp(index, word)));
  for (const synonym of synonyms) absorb(match, synonym, SYNONYM_SHARE);
}

/**
 * For an identifier that is spelt otherwise on the site, as `cuda_memcpy` is. Nothing, unless all parts are found.
 * @param {Index} index
 * @param {string} word
 * @returns {Promise<Match[]>}
 */
async function lookUpParts(index, word) {
  const parts = partsOf(word).slice(0, MAX_PARTS).flatMap(terms);
  const lookUpPart = (part) => lookUp(index, part, { isCommon: index.isCommon(part), mayBeUnfinished: true });
  const matches = await Promise.all(parts.map(lookUpPart));
  return matches.every((match) => match.isCommon || match.pages.size > 0) ? matches : [];
}
