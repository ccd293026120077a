// Picks the passage of a page that answers a query best: by its words, its heading, and the query as a phrase.
import { FOLLOWER_HASHES, followerOf } from "./search-postings.js";
import { bestShare } from "./search-weights.js";

/** @typedef {import("./search-match.js").Match} Match */
/** @typedef {import("./search-postings.js").Mention} Mention */
/** @typedef {Map<Match, Mention[]>} Found What a page or a passage has of each word. */

/**
 * Two words of the query, with none or only common ones between them.
 * @typedef {{from: Match, to: Match, follower: number, between: number}} Link
 */

/**
 * @typedef {object} Place
 * @property {number} passage
 * @property {number} worth
 * @property {number} inHeading The share of the query that its heading has.
 * @property {boolean} isHeadingOnly Whether its text adds no word of the query to those in its heading.
 */

/** What a passage earns by having all words, by a heading that is exactly the query, and by the query as a phrase. */
const WORTH = { words: 0.5, heading: 1.4, phrase: 2.5 };

/** How much a part of a name counts in a heading. */
const PART_SHARE = 0.6;

/** A phrase earns in full with this much evidence. A link gives about 5 bits, and more for each common word in it. */
const PHRASE_BITS = 14;
const BITS_PER_COMMON_WORD = 1.5;

/**
 * @param {Match[]} matches
 * @returns {Link[]}
 */
export function linksOf(matches) {
  const links = [];
  let from;
  let terms = [];
  for (const match of matches) {
    terms.push(match.word);
    if (match.isCommon) continue;
    if (from) links.push({ from, to: match, follower: followerOf(terms), between: terms.length - 1 });
    [from, terms] = [match, []];
  }
  return links;
}

/**
 * @param {Found} onPage
 * @param {Map<Match, number>} weights
 * @param {Link[]} links
 * @returns {Place}
 */
export function bestPlace(onPage, weights, links) {
  let best;
  for (const [passage, found] of byPassage(onPage)) {
    const place = placeOf(passage, found, weights, links);
    if (!best || place.worth > best.worth) best = place;
  }
  return best;
}

/**
 * How far a mention counts as a word of its heading, from 0 to 1.
 * @param {Mention} mention
 */
export function shareInHeading({ share, headingWords, isWholeInHeading }) {
  if (headingWords === 0) return 0;
  return isWholeInHeading ? share : share * PART_SHARE;
}

/**
 * @param {Found} onPage
 * @returns {Map<number, Found>}
 */
function byPassage(onPage) {
  const passages = new Map();
  for (const [match, mentions] of onPage) {
    for (const mention of mentions) {
      if (!passages.has(mention.passage)) passages.set(mention.passage, new Map());
      const found = passages.get(mention.passage);
      found.set(match, [...(found.get(match) ?? []), mention]);
    }
  }
  return passages;
}

/**
 * @param {number} passage
 * @param {Found} found
 * @param {Map<Match, number>} weights
 * @param {Link[]} links
 * @returns {Place}
 */
function placeOf(passage, found, weights, links) {
  let [inPassage, inHeading, ofHeading] = [0, 0, 0];
  let isHeadingOnly = true;
  for (const [match, mentions] of found) {
    inPassage += weights.get(match) * bestShare(mentions);
    const headed = mentions.filter((mention) => mention.headingWords > 0);
    isHeadingOnly &&= headed.length > 0;
    if (headed.length === 0) continue;
    inHeading += weights.get(match) * Math.max(...headed.map(shareInHeading));
    if (!match.isCommon) ofHeading += 1 / headed[0].headingWords;
  }
  const worth =
    WORTH.words * inPassage +
    WORTH.heading * inHeading ** 2 * Math.min(ofHeading, 1) +
    WORTH.phrase * phraseIn(found, links);
  return { passage, worth, inHeading, isHeadingOnly };
}

/**
 * How sure it is that a passage has the query word for word, from 0 to 1. A short phrase may be there by chance, and
 * hashes may be equal by chance.
 * @param {Found} found
 * @param {Link[]} links
 */
function phraseIn(found, links) {
  let bits = 0;
  for (const { from, to, follower, between } of links) {
    const mayLead = ({ followers, isFrequent }) => isFrequent || followers.includes(follower);
    const asTyped = found.get(from)?.find((mention) => mention.share === 1 && mayLead(mention));
    if (!asTyped || !found.has(to)) return 0;
    if (asTyped.isFrequent) continue;
    bits += Math.log2(FOLLOWER_HASHES / asTyped.followers.length) + BITS_PER_COMMON_WORD * between;
  }
  return Math.min(bits / PHRASE_BITS, 1) ** 2;
}
