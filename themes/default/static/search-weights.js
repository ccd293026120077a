// Weighs the words of a query: how much each says of what the reader is looking for.

/** @typedef {import("./search-match.js").Match} Match */
/** @typedef {import("./search-postings.js").Mention} Mention */

/** The weight of a word like "the". That of a subject on a tenth of the pages is about 2. */
const COMMON_WEIGHT = 0.15;

/** Words with which one asks about any subject, and the share of their weight that they keep. */
const ASKING_WORDS = new Set(
  `actually anything explain get happen happens help just know learn mean means more need off out please possible
  really someone something tell thing things understand up use want way work works`.split(/\s+/),
);
const ASKING_SHARE = 0.4;

/** How much an occurrence counts that is a part of a name, or that goes on as an earlier one did. */
const REPEAT_SHARE = 0.6;

/** A page dwells on a word that it has this often, or in a heading. */
const DWELLING_FREQUENCY = 3;

/** The power by which a word weighs less if few of its pages dwell on it. */
const DWELLING_POWER = 0.35;

/**
 * @param {Match[]} matches
 * @param {number} pageCount Of the whole site.
 * @param {Match} [doubtful] A spelling that is being tried. Its weight is fixed, or the rarest would seem the best.
 * @returns {Map<Match, number>} Each word's share of the query.
 */
export function weigh(matches, pageCount, doubtful) {
  const words = [...new Set(matches)].filter((match) => match.pages.size > 0);
  const weights = words.map((match) => (match === doubtful ? Math.log(pageCount + 2) / 3 : weightOf(match, pageCount)));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return new Map(words.map((match, position) => [match, weights[position] / total]));
}

/**
 * A rare word weighs more. But "big" is as rare as "occupancy", and differs in that pages use it in passing.
 * @param {Match} match
 * @param {number} pageCount
 */
function weightOf({ word, isCommon, pages }, pageCount) {
  if (isCommon) return COMMON_WEIGHT;
  let [having, dwelling] = [0, 0];
  for (const mentions of pages.values()) {
    const share = bestShare(mentions);
    having += share;
    const isInHeading = mentions.some((mention) => mention.headingWords > 0);
    if (isInHeading || frequencyOf(mentions) >= DWELLING_FREQUENCY * share) dwelling += share;
  }
  // The constants keep a word on one or two pages from the extremes.
  const rarity = Math.log(1 + pageCount / (having + 0.5));
  const topicality = ((dwelling + 1) / (having + 3)) ** DWELLING_POWER;
  return rarity * topicality * (ASKING_WORDS.has(word) ? ASKING_SHARE : 1);
}

/** @param {Mention[]} mentions */
export function frequencyOf(mentions) {
  return mentions.reduce((sum, it) => sum + it.share * (it.followers.length + REPEAT_SHARE * it.repeats), 0);
}

/** @param {Mention[]} mentions */
export function bestShare(mentions) {
  return mentions.reduce((best, { share }) => Math.max(best, share), 0);
}
