// Finds the pages for one word of a query: by its forms, and as a prefix.
import { decodePostings } from "./search-postings.js";
import { stem } from "./search-stem.js";
import { isUnspaced, singular } from "./search-words.js";

/** @typedef {import("./search-index.js").Index} Index */
/** @typedef {import("./search-postings.js").Mention} Mention */

/**
 * What the index has for one word.
 * @typedef {object} Match
 * @property {string} word
 * @property {boolean} isCommon Like "the".
 * @property {Set<string>} terms The terms that count as the word.
 * @property {Map<number, Mention[]>} pages
 */

/** How far a term counts as the word, by how it differs. */
const SHARE = { same: 1, plural: 0.95, sameStem: 0.85, prefix: 0.35, prefixBonus: 0.25 };

/**
 * @param {Index} index
 * @param {string} word A term.
 * @param {object} [options]
 * @param {boolean} [options.isCommon] If so, only the word itself matches.
 * @param {boolean} [options.mayBeUnfinished] If so, it is a prefix too.
 * @returns {Promise<Match>}
 */
export async function lookUp(index, word, { isCommon = false, mayBeUnfinished = false } = {}) {
  const match = { word, isCommon, terms: new Set(), pages: new Map() };
  if (isCommon) {
    addTerm(match, word, await index.postings(word), SHARE.same);
    return match;
  }

  const wordSingular = singular(word);
  const wordStem = stem(word);
  const mayBePrefix = mayBeUnfinished && (word.length > 1 || isUnspaced(word));

  function shareOf(term) {
    if (term === word) return SHARE.same;
    if (index.isCommon(term)) return 0;
    if (singular(term) === wordSingular) return SHARE.plural;
    if (stem(term) === wordStem) return SHARE.sameStem;
    if (mayBePrefix && term.startsWith(word)) return SHARE.prefix + (SHARE.prefixBonus * word.length) / term.length;
    return 0;
  }

  for (const { term, encoded } of await index.termsWith(startOfForms(word, wordStem, wordSingular), word)) {
    const share = shareOf(term);
    if (share > 0) addTerm(match, term, encoded, share);
  }
  return match;
}

/**
 * What all forms of a word start with: "cop" for "copy" and "copies".
 * @param {string} word
 * @param {...string} forms
 */
function startOfForms(word, ...forms) {
  let start = word;
  for (const form of forms) {
    const lasting = form.replace(/(?<=..)([eiy]|(?<=[iy])[sz])$/, "");
    while (!lasting.startsWith(start)) start = start.slice(0, -1);
  }
  return start;
}

/**
 * Lets the terms of `other` count as `match`'s word too.
 * @param {Match} match
 * @param {Match} other
 * @param {number} share
 */
export function absorb(match, other, share) {
  for (const term of other.terms) match.terms.add(term);
  for (const [page, mentions] of other.pages) {
    const lessened = mentions.map((mention) => ({ ...mention, share: mention.share * share }));
    addPage(match, page, lessened);
  }
}

/**
 * @param {Match} match
 * @param {string} term
 * @param {string} encoded
 * @param {number} share
 */
function addTerm(match, term, encoded, share) {
  match.terms.add(term);
  for (const [page, mentions] of decodePostings(encoded, share)) addPage(match, page, mentions);
}

/**
 * @param {Match} match
 * @param {number} page
 * @param {Mention[]} mentions
 */
function addPage({ pages }, page, mentions) {
  pages.set(page, pages.get(page)?.concat(mentions) ?? mentions);
}
