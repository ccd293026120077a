// Finds the pages for one word of a query: by its forms, as a prefix, or as the words that it may be a typo of.
import { decodePostings } from "./search-index.js";
import { isUnspaced, singular, stem } from "./search-words.js";

/** @typedef {import("./search-index.js").Index} Index */
/** @typedef {import("./search-index.js").Sighting} Sighting */

/**
 * What the index has for one word.
 * @typedef {object} Match
 * @property {string} word
 * @property {boolean} isCommon Like "the".
 * @property {Set<string>} terms The terms that count as the word.
 * @property {Map<number, {score: number, passages: Sighting[]}>} pages With the best score of any of the terms.
 */

/** The share of its score that a term keeps, by how it differs from the word. */
const SHARE = { same: 1, plural: 0.95, sameStem: 0.75, prefix: 0.35, prefixBonus: 0.25 };

const MIN_LENGTH_TO_RESPELL = 4;
const MAX_RESPELLINGS = 4;

/**
 * @param {Index} index
 * @param {string} word A term.
 * @param {boolean} [isCommon] If so, only the word itself matches.
 * @returns {Promise<Match>}
 */
export async function lookUp(index, word, isCommon = false) {
  const wordSingular = singular(word);
  const wordStem = stem(word);
  const mayBePrefix = word.length > 1 || isUnspaced(word);

  function shareOf(term) {
    if (term === word) return SHARE.same;
    if (isCommon) return 0;
    if (singular(term) === wordSingular) return SHARE.plural;
    if (stem(term) === wordStem) return SHARE.sameStem;
    if (mayBePrefix && term.startsWith(word)) return SHARE.prefix + (SHARE.prefixBonus * word.length) / term.length;
    return 0;
  }

  const forms = isCommon ? [word] : [word, wordStem, wordSingular, `${wordSingular}s`];
  // The terms that start with the word may run on into the next shard.
  const next = index.startOfNextShard(word);
  if (mayBePrefix && !isCommon && next?.startsWith(word)) forms.push(next);

  const match = { word, isCommon, terms: new Set(), pages: new Map() };
  for (const { term, encoded } of await index.termsAround(forms)) {
    const share = shareOf(term);
    if (share === 0) continue;
    match.terms.add(term);
    for (const { page, score, passages } of decodePostings(encoded)) addPage(match, page, score * share, passages);
  }
  return match;
}

/**
 * Lets the terms of `other` count as `match`'s word too.
 * @param {Match} match
 * @param {Match} other
 */
export function absorb(match, other) {
  for (const term of other.terms) match.terms.add(term);
  for (const [page, { score, passages }] of other.pages) addPage(match, page, score, passages);
}

/**
 * @param {Match} match
 * @param {number} page
 * @param {number} score
 * @param {Sighting[]} passages
 */
function addPage(match, page, score, passages) {
  const known = match.pages.get(page);
  if (!known) match.pages.set(page, { score, passages });
  else if (score > known.score) match.pages.set(page, { score, passages: passages.concat(known.passages) });
  else known.passages = known.passages.concat(passages);
}

/**
 * The commonest terms that lie one typo from `word`.
 * @param {Index} index
 * @param {string} word
 * @param {number} minPages
 * @returns {Promise<string[]>}
 */
export async function respellings(index, word, minPages) {
  if ([...word].length < MIN_LENGTH_TO_RESPELL) return [];
  const candidates = await index.spellingsAround(word);
  const near = candidates.filter(({ term, pageCount }) => pageCount >= minPages && isOneTypoFrom(word, term));
  near.sort((a, b) => b.pageCount - a.pageCount);
  return [...new Set(near.map(({ term }) => term))].slice(0, MAX_RESPELLINGS);
}

/**
 * A typo is a letter too many, too few or wrong, or two swapped.
 * @param {string} typed
 * @param {string} term
 */
function isOneTypoFrom(typed, term) {
  if (typed === term) return false;
  let at = 0;
  while (typed[at] === term[at]) at++;
  const agreeAfterSkipping = (inTyped, inTerm) => typed.slice(at + inTyped) === term.slice(at + inTerm);
  const areSwapped = typed[at] === term[at + 1] && typed[at + 1] === term[at];
  return (
    agreeAfterSkipping(1, 0) ||
    agreeAfterSkipping(0, 1) ||
    agreeAfterSkipping(1, 1) ||
    (areSwapped && agreeAfterSkipping(2, 2))
  );
}
