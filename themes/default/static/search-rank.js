// Ranks every page that has a word of the query: by BM25 over the page, its title and headings, and its best passage.
import { bestPlace, linksOf, shareInHeading } from "./search-passage.js";
import { TOP, holds } from "./search-postings.js";
import { bestShare, frequencyOf, weigh } from "./search-weights.js";

/** @typedef {import("./search-match.js").Match} Match */
/** @typedef {import("./search-postings.js").Mention} Mention */
/** @typedef {import("./search-postings.js").PageFacts} PageFacts */
/** @typedef {{newest: number, oldest: number}} Versions A run of a page's versions. */

/**
 * @typedef {object} Hit
 * @property {PageFacts} page
 * @property {number} version The one that answers the query. The rest is about that version alone.
 * @property {import("./search-passage.js").Place} place Its best passage.
 * @property {number} worth
 */

/** What a word earns by standing in the title or a heading. The text earns at most 1. */
const PROMINENCE = { title: 0.7, heading: 0.15 };

/** BM25's `k1` and `b`, and the length of a usual lesson. */
const SATURATION = 3;
const LENGTH_SHARE = 0.5;
const USUAL_BYTES = 5000;

/** A page that is much longer than this has some good passage for any query, and loses by this power of its length. */
const LONG_BYTES = 20_000;
const LENGTH_POWER = 0.2;

/** The share of its worth that a page keeps if only an older version answers the query. */
const OUTDATED_SHARE = 0.75;

/** The share that a source file or a record keeps if the query is a question, unless its title has this much of it. */
const UNEXPLAINED_SHARE = 0.5;
const NAMING_SHARE = 0.9;

/** @type {Versions[]} */
const ALL_VERSIONS = [{ newest: 0, oldest: Infinity }];

/**
 * The best first, and of two equals the newer.
 * @param {import("./search-query.js").Query} query
 * @param {Map<number, PageFacts>} pages All of the site.
 * @param {Map<number, Versions[]>} [within] The pages to keep to, with their versions.
 * @returns {Hit[]}
 */
export function rank({ matches, isQuestion }, pages, within) {
  const [weights, links] = [weigh(matches, pages.size), linksOf(matches)];
  const hits = [];
  for (const page of pages.values()) {
    const searched = within ? within.get(page.id) : ALL_VERSIONS;
    const hit = searched && hitOf(page, searched, weights, links);
    if (!hit) continue;
    const isAnswer = !isQuestion || page.explains || hit.place.inHeading >= NAMING_SHARE;
    hit.worth *= page.weight * (isAnswer ? 1 : UNEXPLAINED_SHARE);
    hits.push(hit);
  }
  // The pages come from the newest, and the sort is stable.
  return hits.sort((a, b) => b.worth - a.worth);
}

/**
 * How well the best page with a word answers the whole query.
 * @param {Match} match
 * @param {Match[]} matches The query, with that word.
 * @param {Map<number, PageFacts>} pages
 */
export function bestFit(match, matches, pages) {
  const [weights, links] = [weigh(matches, pages.size, match), linksOf(matches)];
  let best = 0;
  for (const id of match.pages.keys()) {
    best = Math.max(best, hitOf(pages.get(id), ALL_VERSIONS, weights, links)?.worth ?? 0);
  }
  return best;
}

/**
 * @param {PageFacts} page
 * @param {Versions[]} searched
 * @param {Map<Match, number>} weights
 * @param {import("./search-passage.js").Link[]} links
 * @returns {Hit | undefined} Nothing if it has only words like "the".
 */
function hitOf(page, searched, weights, links) {
  const version = bestVersion(page, searched, weights);
  if (version === undefined) return undefined;
  const found = new Map();
  let score = 0;
  for (const [match, weight] of weights) {
    const mentions = match.pages.get(page.id)?.filter((mention) => holds(mention, version));
    if (!mentions?.length) continue;
    found.set(match, mentions);
    score += weight * scoreOf(mentions, page);
  }
  const place = bestPlace(found, weights, links);
  const brevity = (1 + page.bytes / LONG_BYTES) ** -LENGTH_POWER;
  const isOutdated = searched.some(({ newest }) => newest < version);
  return { page, version, place, worth: (score + place.worth) * brevity * (isOutdated ? OUTDATED_SHARE : 1) };
}

/**
 * @param {Mention[]} mentions Of one word.
 * @param {PageFacts} page
 */
function scoreOf(mentions, page) {
  let prominence = 0;
  for (const mention of mentions) {
    const full = mention.passage === TOP ? PROMINENCE.title : PROMINENCE.heading;
    prominence = Math.max(prominence, full * shareInHeading(mention));
  }
  const frequency = frequencyOf(mentions);
  const saturation = SATURATION * (1 - LENGTH_SHARE + (LENGTH_SHARE * page.bytes) / USUAL_BYTES);
  return prominence + (bestShare(mentions) * frequency) / (frequency + saturation);
}

/**
 * The newest of the versions that have the most of the query. Words like "the" do not count.
 * @param {PageFacts} page
 * @param {Versions[]} searched
 * @param {Map<Match, number>} weights
 * @returns {number | undefined}
 */
function bestVersion({ id }, searched, weights) {
  const words = [...weights.keys()].filter((match) => !match.isCommon && match.pages.has(id));
  if (words.length === 0) return undefined;
  // Going back in time, a version can gain a word only where a run of versions starts.
  const starts = new Set([...searched, ...words.flatMap((match) => match.pages.get(id))].map(({ newest }) => newest));
  let best = { version: undefined, weight: 0 };
  for (const version of starts) {
    if (!searched.some((run) => holds(run, version))) continue;
    const found = words.filter((match) => match.pages.get(id).some((run) => holds(run, version)));
    const weight = found.reduce((sum, match) => sum + weights.get(match), 0);
    if ((weight - best.weight || best.version - version) > 0) best = { version, weight };
  }
  return best.version;
}
