// Ranks pages by how much of a query's weight they have, and how closely together.

/** @typedef {import("./search-match.js").Match} Match */
/** @typedef {import("./search-index.js").Sighting} Sighting */
/** @typedef {{newest: number, oldest: number}} Versions A run of a page's versions. */
/** @typedef {{weight: number, isCommon: boolean, score: number, passages: Sighting[]}} FoundWord On one page. */

/**
 * What one passage has of the query.
 * @typedef {object} Place
 * @property {number} number
 * @property {number} weight Of the words in it.
 * @property {number} headingWeight Of those in its heading.
 * @property {number} headingShare How much of its heading they make up.
 * @property {number} preference Higher where it is among the best passages for each word.
 */

/**
 * What one page has of the query. All weights are shares of the query's.
 * @typedef {object} Hit
 * @property {number} page
 * @property {number} version The one that answers the query. The rest is about that version alone.
 * @property {boolean} isOutdated Whether a newer version was searched too.
 * @property {number} weight Of the words on it.
 * @property {number} score The sum of its scores for the words, each by its weight.
 * @property {boolean} hasTellingWord
 * @property {Place} place Its best.
 */

/** The weight of a word like "the". That of a word on a tenth of the pages is 2.5. */
const COMMON_WEIGHT = 0.3;

/** A page is left out if another has this many times as much of the query, unless the query holds one of its headings. */
const MAX_SHORTFALL = 1.6;

/** What a heading that is exactly the query adds to a passage that has all its words. */
const HEADING_BONUS = 3;

/** The share of its worth that a page keeps if only an older version answers the query. */
const OUTDATED_SHARE = 0.75;

/** @type {Versions[]} */
const ALL_VERSIONS = [{ newest: 0, oldest: Infinity }];

/**
 * The best first. Of two equals, the newer page has the lower number.
 * @param {Match[]} matches
 * @param {number} pageCount Of the whole site.
 * @param {Map<number, Versions[]>} [within] The pages to keep to, with their versions.
 * @returns {Hit[]}
 */
export function rank(matches, pageCount, within) {
  const weights = matches.map((match) => weightOf(match, pageCount));
  const hits = hitsOf(matches, weights, within).filter((hit) => hit.hasTellingWord);
  let most = 0;
  for (const hit of hits) most = Math.max(most, hit.weight);
  const isGoodEnough = ({ weight, place }) => weight * MAX_SHORTFALL >= most || place.headingShare > 0.99;
  const worth = (hit) => hit.score * closeness(hit.place) * (hit.isOutdated ? OUTDATED_SHARE : 1);
  return hits.filter(isGoodEnough).sort((a, b) => worth(b) - worth(a) || a.page - b.page);
}

/**
 * How well the best page with a word answers the whole query, from 0 to 1.
 * @param {Match} match
 * @param {Match[]} others The rest of the query.
 * @param {number} pageCount
 */
export function bestFit(match, others, pageCount) {
  // A fixed weight, or the rarest spelling would seem to say the most.
  const weights = [Math.log(pageCount + 2) / 2, ...others.map((other) => weightOf(other, pageCount))];
  let best = 0;
  for (const hit of hitsOf([match, ...others], weights)) {
    if (hit.place && match.pages.has(hit.page)) best = Math.max(best, hit.weight + closeness(hit.place));
  }
  return best / (2 + HEADING_BONUS);
}

/**
 * A rare word weighs more.
 * @param {Match} match
 * @param {number} pageCount
 */
function weightOf({ isCommon, pages }, pageCount) {
  if (pages.size === 0) return 0;
  return isCommon ? COMMON_WEIGHT : Math.log(2 + pageCount / pages.size);
}

/** @param {Place} place */
function closeness({ weight, headingWeight, headingShare }) {
  return weight + HEADING_BONUS * headingWeight * Math.min(headingShare, 1);
}

/**
 * @param {Match[]} matches
 * @param {number[]} weights One for each match.
 * @param {Map<number, Versions[]>} [within]
 * @returns {Hit[]}
 */
function hitsOf(matches, weights, within) {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const wordsByPage = new Map();
  for (const [position, { isCommon, pages }] of matches.entries()) {
    for (const [page, { score, passages }] of pages) {
      if (within && !within.has(page)) continue;
      if (!wordsByPage.has(page)) wordsByPage.set(page, []);
      wordsByPage.get(page).push({ weight: weights[position] / total, isCommon, score, passages });
    }
  }
  return Array.from(wordsByPage, ([page, words]) => hitOf(page, words, within?.get(page) ?? ALL_VERSIONS));
}

/**
 * @param {number} page
 * @param {FoundWord[]} words
 * @param {Versions[]} searched
 * @returns {Hit}
 */
function hitOf(page, words, searched) {
  const version = bestVersion(words, searched);
  const isOutdated = searched.some(({ newest }) => newest < version);
  const hit = { page, version, isOutdated, weight: 0, score: 0, hasTellingWord: false, place: undefined };
  const places = new Map();
  for (const { weight, isCommon, score, passages } of words) {
    const sightings = passages.filter((sighting) => holds(sighting, version));
    if (sightings.length === 0) continue;
    hit.weight += weight;
    hit.score += weight * score;
    hit.hasTellingWord ||= !isCommon;
    for (const place of credit(places, sightings, weight, isCommon)) {
      if (!hit.place || isBetter(place, hit.place)) hit.place = place;
    }
  }
  return hit;
}

/**
 * The newest of the versions that have the most of the query. Words like "the" do not count.
 * @param {FoundWord[]} words
 * @param {Versions[]} searched
 */
function bestVersion(words, searched) {
  // Going back in time, a version can gain a word only where a run of versions starts.
  const starts = new Set([...searched, ...words.flatMap((word) => word.passages)].map(({ newest }) => newest));
  let best = { version: Infinity, weight: 0 };
  for (const version of starts) {
    if (!searched.some((run) => holds(run, version))) continue;
    const found = words.filter((word) => !word.isCommon && word.passages.some((run) => holds(run, version)));
    const weight = found.reduce((sum, word) => sum + word.weight, 0);
    if ((weight - best.weight || best.version - version) > 0) best = { version, weight };
  }
  return best.version;
}

/**
 * @param {Versions} run
 * @param {number} version
 */
function holds({ newest, oldest }, version) {
  return newest <= version && version <= oldest;
}

/**
 * Adds one word to the passages of one page that hold it.
 * @param {Map<number, Place>} places
 * @param {Sighting[]} sightings A passage recurs if it has several forms of the word.
 * @param {number} weight
 * @param {boolean} isCommon
 * @returns {Generator<Place>}
 */
function* credit(places, sightings, weight, isCommon) {
  const headings = new Map();
  for (const { number, headingWords } of sightings) headings.set(number, headings.get(number) || headingWords);
  for (const [position, [number, headingWords]] of [...headings].entries()) {
    if (!places.has(number))
      places.set(number, { number, weight: 0, headingWeight: 0, headingShare: 0, preference: 0 });
    const place = places.get(number);
    place.weight += weight;
    place.preference += weight / (position + 1);
    if (headingWords > 0) {
      place.headingWeight += weight;
      if (!isCommon) place.headingShare += 1 / headingWords;
    }
    yield place;
  }
}

/**
 * @param {Place} one
 * @param {Place} other
 */
function isBetter(one, other) {
  return (closeness(one) - closeness(other) || one.preference - other.preference) > 0;
}
