// Finds the pages for one word of a query: by its forms, as a prefix, or with a typo mended.
import { decodePostings } from "./search-index.js";
import { hasCjk, partsOf, singular, stem, terms } from "./search-words.js";

/** @typedef {import("./search-index.js").Index} Index */

/**
 * What the index has for one word.
 * @typedef {object} Match
 * @property {Set<string>} terms The terms that count as the word.
 * @property {Map<number, {score: number, passages: number[]}>} pages For each page, its best posting among them.
 */

/** The share of its score that a term keeps, by how it differs from the word. */
const SHARE = { same: 1, plural: 0.95, sameStem: 0.75, prefix: 0.35, prefixBonus: 0.25 };

const MIN_LENGTH_TO_RESPELL = 4;
const MAX_PARTS = 6;

/**
 * The word as typed, else a term one typo away, else each part of an identifier.
 * @param {Index} index
 * @param {string} word
 * @param {number} minPages On fewer pages than this, the word as typed counts as not found.
 * @returns {Promise<Match[]>}
 */
export async function matchWord(index, word, minPages) {
  const term = terms(word)[0] ?? word;
  const asTyped = await lookUp(index, term);
  if (asTyped.pages.size >= minPages) return [asTyped];

  const respelt = await respell(index, term);
  if (respelt) return [await lookUp(index, respelt)];

  const parts = partsOf(word).slice(0, MAX_PARTS).flatMap(terms);
  return Promise.all(parts.map((part) => lookUp(index, part)));
}

/**
 * @param {Index} index
 * @param {string} word
 * @returns {Promise<Match>}
 */
async function lookUp(index, word) {
  const wordSingular = singular(word);
  const wordStem = stem(word);
  const mayBePrefix = word.length > 1 || hasCjk(word);

  function shareOf(term) {
    if (term === word) return SHARE.same;
    if (singular(term) === wordSingular) return SHARE.plural;
    if (stem(term) === wordStem) return SHARE.sameStem;
    if (mayBePrefix && term.startsWith(word)) return SHARE.prefix + (SHARE.prefixBonus * word.length) / term.length;
    return 0;
  }

  const forms = [word, wordStem, wordSingular, `${wordSingular}s`];
  // The terms that start with the word may run on into the next shard.
  const next = index.startOfNextShard(word);
  if (mayBePrefix && next?.startsWith(word)) forms.push(next);

  const match = { terms: new Set(), pages: new Map() };
  for (const { term, encoded } of await index.termsAround(forms)) {
    const share = shareOf(term);
    if (share === 0) continue;
    match.terms.add(term);
    for (const posting of decodePostings(encoded)) {
      const score = posting.score * share;
      const best = match.pages.get(posting.page)?.score ?? 0;
      if (score > best) match.pages.set(posting.page, { score, passages: posting.passages });
    }
  }
  return match;
}

/**
 * The commonest term that lies one typo from `word`.
 * @param {Index} index
 * @param {string} word
 * @returns {Promise<string | undefined>}
 */
async function respell(index, word) {
  if ([...word].length < MIN_LENGTH_TO_RESPELL) return undefined;
  const candidates = await index.spellingsAround(word);
  const near = candidates.filter(({ term }) => isWithinOneTypo(word, term));
  near.sort((a, b) => b.pageCount - a.pageCount);
  return near[0]?.term;
}

/**
 * A typo is a letter too many, too few or wrong, or two swapped.
 * @param {string} typed
 * @param {string} term
 */
function isWithinOneTypo(typed, term) {
  let at = 0;
  while (at < typed.length && typed[at] === term[at]) at++;
  const agreeAfterSkipping = (inTyped, inTerm) => typed.slice(at + inTyped) === term.slice(at + inTerm);
  const areSwapped = typed[at] === term[at + 1] && typed[at + 1] === term[at];
  return (
    agreeAfterSkipping(1, 0) ||
    agreeAfterSkipping(0, 1) ||
    agreeAfterSkipping(1, 1) ||
    (areSwapped && agreeAfterSkipping(2, 2))
  );
}
