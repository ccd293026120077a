// Tells a typo from a right word, and finds the word that was meant.
import { absorb, lookUp } from "./search-match.js";
import { bestFit } from "./search-rank.js";
import { isUnspaced } from "./search-words.js";

/** @typedef {import("./search-index.js").Index} Index */
/** @typedef {import("./search-match.js").Match} Match */

const MIN_LENGTH = 4;
const MAX_CANDIDATES = 4;

/** A word in this many passages or fewer may be a typo that the site has too. */
const MAX_SHARED_TYPOS = 3;

/** A spelling that is on this many times as many pages as the word is presumed to be meant. */
const TYPO_RARITY = 4;

/** Factors on the fit of such a spelling, and of any other. */
const PRESUMED = 1.5;
const DOUBTED = 0.7;

/** Of two spellings that fit the query alike, the commoner is meant. */
const FIT_PER_DOUBLING = 0.03;

/**
 * The word one typo away that best fits the rest of the query, unless the word as typed is right.
 * @param {Index} index
 * @param {Match} asTyped
 * @param {Match[]} matches The whole query.
 * @returns {Promise<Match | undefined>} It has the pages of the word as typed too.
 */
export async function respell(index, asTyped, matches) {
  if (!(await mayBeTypo(asTyped))) return undefined;
  const fitOf = (spelling) => {
    const respelt = matches.map((match) => (match === asTyped ? spelling : match));
    return bestFit(spelling, respelt, index.pages);
  };

  let best;
  let fitToBeat = fitOf(asTyped);
  for (const candidate of await candidatesFor(index, asTyped)) {
    const pageCount = candidate.pages.size;
    if (pageCount < asTyped.pages.size) continue;
    const presumption = pageCount >= TYPO_RARITY * asTyped.pages.size ? PRESUMED : DOUBTED;
    const fit = fitOf(candidate) * presumption * (1 + FIT_PER_DOUBLING * Math.log2(pageCount));
    if (fit > fitToBeat) [best, fitToBeat] = [candidate, fit];
  }
  if (best) absorb(best, asTyped, 1);
  return best;
}

/**
 * Not if it is a number, if the site repeats it or has it in a heading, or if everybody knows it.
 * @param {Match} match
 */
async function mayBeTypo({ word, isCommon, pages }) {
  if (isCommon || isUnspaced(word) || [...word].length < MIN_LENGTH || !/\p{L}{2}/u.test(word)) return false;
  const mentions = [...pages.values()].flat();
  const isStressed = (it) => it.share === 1 && (it.headingWords > 0 || it.followers.length > 1 || it.isFrequent);
  if (mentions.length > MAX_SHARED_TYPOS || mentions.some(isStressed)) return false;
  const { isEverydayWord } = await import("./search-english.js");
  return !isEverydayWord(word);
}

/**
 * The commonest words that lie one typo away.
 * @param {Index} index
 * @param {Match} asTyped
 * @returns {Promise<Match[]>}
 */
async function candidatesFor(index, { word, terms }) {
  const spellings = await index.spellingsAround(word);
  const near = spellings.filter(({ term }) => isOneTypoFrom(word, term) && !terms.has(term));
  const commonest = near.sort((a, b) => b.commonness - a.commonness).slice(0, MAX_CANDIDATES);
  return Promise.all(commonest.map(({ term }) => lookUp(index, term, { isCommon: index.isCommon(term) })));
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
