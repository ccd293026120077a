// Decodes what src/output/search/encoding.rs writes.

/**
 * A term in one passage. The versions of a page in several editions count as one page, and are numbered from 0 for the
 * newest.
 * @typedef {object} Mention
 * @property {number} passage Its id within the page.
 * @property {number[]} followers Hashes of what comes next. None if the term is only a part of a name.
 * @property {number} repeats At least this many occurrences add no follower.
 * @property {boolean} isFrequent If so, it has too many followers to list.
 * @property {number} headingWords If the term is in the passage's heading, how many words that has. Else 0.
 * @property {boolean} isWholeInHeading
 * @property {number} newest The first of the run of versions that have the term there.
 * @property {number} oldest The last of them.
 * @property {number} share How far the term counts as the word that was asked for, from 0 to 1.
 */

/**
 * @typedef {object} PageFacts
 * @property {number} id
 * @property {number} weight A lesson has 1.
 * @property {number} bytes Roughly.
 * @property {boolean} explains Unlike a source file, a record or a list.
 */

/** The id of the passage at a page's top, whose heading is the page's title. */
export const TOP = 0;

const BASE = 45;
export const FOLLOWER_HASHES = BASE - 1;
const FINAL_ZERO = "#".charCodeAt(0);
const FREQUENT = 4;
const IN_HEADING = "!";
const IN_VERSIONS = '"';

class Reader {
  #text;
  #at = 0;

  /** @param {string} text */
  constructor(text) {
    this.#text = text;
  }

  get isDone() {
    return this.#at >= this.#text.length;
  }

  /** @param {string} marker */
  takes(marker) {
    const isNext = this.#text[this.#at] === marker;
    if (isNext) this.#at++;
    return isNext;
  }

  digits() {
    const digits = [];
    let digit;
    do {
      digit = this.#text.charCodeAt(this.#at++) - FINAL_ZERO;
      digits.push(digit % BASE);
    } while (digit >= BASE);
    return digits;
  }

  number() {
    return this.digits().reduceRight((number, digit) => number * BASE + digit);
  }
}

/**
 * @param {string} encoded
 * @param {number} [share]
 * @returns {Generator<[number, Mention[]]>} Each page's id, with its mentions in reading order.
 */
export function* decodePostings(encoded, share = 1) {
  const reader = new Reader(encoded);
  let page = 0;
  while (!reader.isDone) {
    page += reader.number();
    const mentions = [];
    let [newest, oldest] = [0, Infinity];
    for (let hasMore = true; hasMore; ) {
      if (reader.takes(IN_VERSIONS)) [newest, oldest] = [reader.number(), reader.number()];
      const heading = reader.takes(IN_HEADING) ? reader.number() : 0;
      const code = reader.number();
      const occurrences = reader.digits();
      const followers = occurrences.filter(Boolean);
      const zeros = occurrences.length - followers.length;
      mentions.push({
        passage: code >> 1,
        followers,
        repeats: 2 ** zeros - 1,
        isFrequent: zeros === FREQUENT,
        headingWords: heading >> 1,
        isWholeInHeading: heading % 2 === 1,
        newest,
        oldest,
        share,
      });
      hasMore = code % 2 === 1;
    }
    yield [page, mentions];
  }
}

/**
 * @param {string} encoded
 * @returns {Map<number, PageFacts>} By the pages' ids, from the newest page.
 */
export function decodePages(encoded) {
  const pages = new Map();
  for (const [id, weight, length] of decodeTriples(encoded)) {
    pages.set(id, { id, weight: weight / 40, bytes: 2 ** ((length >> 1) / 2), explains: length % 2 === 1 });
  }
  return pages;
}

/**
 * @param {string} encoded
 * @returns {Generator<number[]>}
 */
export function* decodeTriples(encoded) {
  const reader = new Reader(encoded);
  while (!reader.isDone) yield [reader.number(), reader.number(), reader.number()];
}

/**
 * The hash by which some words stand among the followers of the term before them.
 * @param {string[]} terms Common words, and then one that is not.
 */
export function followerOf(terms) {
  const hashOf = (term) => [...term].slice(0, 3).reduce((hash, letter) => hash * 31 + letter.codePointAt(0), 0);
  return 1 + (terms.reduce((sum, term) => sum + hashOf(term), 0) % FOLLOWER_HASHES);
}

/**
 * @param {{newest: number, oldest: number}} run
 * @param {number} version
 */
export function holds({ newest, oldest }, version) {
  return newest <= version && version <= oldest;
}
