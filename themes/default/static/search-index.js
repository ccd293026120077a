// Reads the files of the index, which src/output/search writes and docs/search.md describes.

/**
 * A term on one page. Passages are numbered through the whole site, and a page goes by the number of its first.
 * The versions of a page in several editions count as one page, and are numbered from 0 for the newest.
 * @typedef {object} Posting
 * @property {number} page
 * @property {number} score
 * @property {Sighting[]} passages Those that hold the term, the best first.
 */

/**
 * @typedef {object} Sighting
 * @property {number} number The passage's.
 * @property {number} headingWords If the term is in its heading or the page's title, how many words that has. Else 0.
 * @property {number} newest The first of the run of versions that have the term there.
 * @property {number} oldest The last of them.
 */

/**
 * @typedef {object} Page
 * @property {string} url
 * @property {string} title
 * @property {string} kind
 * @property {string | null} course
 * @property {number | null} year
 * @property {string | null} edition
 */

/**
 * A course that a search can be narrowed to. So can each of its editions, which come from the newest.
 * @typedef {object} Course
 * @property {string} name
 * @property {string} title
 * @property {{name: string, title: string, url: string}[]} editions Their `url` is relative to the site's root.
 */

/**
 * @typedef {object} Passage
 * @property {Page} page Its `url` is relative to the site's root.
 * @property {string | number} place Its anchor, or in a source file the number of its first line.
 * @property {string} section
 * @property {string} text
 */

/** Numbers in postings: see `push_number` in src/output/search/postings.rs. */
const BASE = 45;
const FIRST_DIGIT = "#".charCodeAt(0);
const IN_HEADING = "!";
const IN_VERSIONS = '"';

/** Picks a file of spellings: see `by_spelling` in src/output/search/shards.rs. */
const LENGTH_FACTOR = 131;

/** @type {Map<string, Promise<string[]>>} The lines of each file that was asked for, by its URL. */
const files = new Map();

export function forgetFiles() {
  files.clear();
}

export class Index {
  #folder;
  #manifest;

  /** @param {string | URL} root The site's root, with its final `/`. */
  static async open(root) {
    const [manifest] = await linesOf(`${root}search/index.json`, "no-cache");
    return new Index(root, JSON.parse(manifest));
  }

  /**
   * @param {string | URL} root
   * @param {{version: string, pages: number, common: string, terms: string[], spellings: number, texts: number[]}} manifest
   */
  constructor(root, manifest) {
    this.#folder = `${root}search/${manifest.version}/`;
    this.#manifest = manifest;
  }

  get pageCount() {
    return this.#manifest.pages;
  }

  /**
   * Whether a term is one like "the", which is indexed in titles and headings only.
   * @param {string} term
   */
  isCommon(term) {
    return this.#manifest.common.split(" ").includes(term);
  }

  /** @returns {Promise<Course[]>} */
  async courses() {
    const lines = await this.#lines("courses", 0);
    return lines.map((line) => ({ editions: [], ...JSON.parse(line) }));
  }

  /**
   * @param {string} name Of a course or an edition.
   * @returns {Promise<Map<number, Sighting[]>>} Its pages, with the versions of them that it holds.
   */
  async pagesIn(name) {
    const wanted = `@${name.replace(/\s/g, "%20")}`;
    const found = (await this.termsAround([wanted])).find(({ term }) => term === wanted);
    return new Map(Array.from(decodePostings(found?.encoded ?? ""), ({ page, passages }) => [page, passages]));
  }

  /**
   * The first term of the shard after the one that would hold `term`.
   * @param {string} term
   * @returns {string | undefined}
   */
  startOfNextShard(term) {
    return this.#manifest.terms[this.#shardOf(term) + 1];
  }

  /**
   * All terms in the shards that would hold any of these.
   * @param {string[]} terms
   * @returns {Promise<{term: string, encoded: string}[]>} Each with its postings, for `decodePostings`.
   */
  async termsAround(terms) {
    const shards = terms.map((term) => this.#shardOf(term));
    const rows = await this.#rows("terms", shards);
    return rows.map(([term, encoded]) => ({ term, encoded }));
  }

  /**
   * Terms among which are all that lie one typo from `word`.
   * @param {string} word
   * @returns {Promise<{term: string, pageCount: number}[]>}
   */
  async spellingsAround(word) {
    const letters = [...word];
    const numbers = [];
    for (const length of [letters.length - 1, letters.length, letters.length + 1]) {
      for (const letter of [letters[0], letters.at(-1)]) {
        numbers.push((length * LENGTH_FACTOR + letter.codePointAt(0)) % this.#manifest.spellings);
      }
    }
    const rows = await this.#rows("spellings", numbers);
    return rows.map(([term, pageCount]) => ({ term, pageCount: Number(pageCount) }));
  }

  /**
   * @param {number} number
   * @param {number} version Of its page.
   * @returns {Promise<Passage>}
   */
  async passage(number, version) {
    const counts = this.#manifest.texts;
    let file = 0;
    let toSkip = number;
    while (toSkip >= counts[file]) {
      toSkip -= counts[file];
      file++;
    }
    // A page is a JSON object, and the passages that follow it are arrays.
    let pageLine;
    for (const line of await this.#lines("texts", file)) {
      if (line.startsWith("{")) {
        pageLine = line;
      } else if (toSkip > 0) {
        toSkip--;
      } else {
        const [place, section, text] = JSON.parse(line);
        return { page: versionOf(JSON.parse(pageLine), version), place, section, text };
      }
    }
    throw new Error(`the search index has no passage ${number}`);
  }

  #shardOf(term) {
    return this.#manifest.terms.findLastIndex((first) => first <= term);
  }

  #lines(name, number) {
    return linesOf(`${this.#folder}${name}-${number}.txt`);
  }

  /** The lines of several files, each split into its columns. */
  async #rows(name, numbers) {
    const lines = await Promise.all([...new Set(numbers)].map((number) => this.#lines(name, number)));
    return lines.flat().map((line) => line.split(" "));
  }
}

/**
 * @param {object} page As a file of texts has it: the newest version, with what differs in the `older` ones.
 * @param {number} version
 * @returns {Page}
 */
function versionOf({ older, edition = null, ...newest }, version) {
  return version === 0 ? { ...newest, edition } : { ...newest, edition: null, ...older[version - 1] };
}

/**
 * @param {string} encoded See `Term` in src/output/search/postings.rs.
 * @returns {Generator<Posting>}
 */
export function* decodePostings(encoded) {
  let at = 0;

  function nextNumber() {
    const digit = encoded.charCodeAt(at++) - FIRST_DIGIT;
    const hasMoreDigits = digit >= BASE;
    return hasMoreDigits ? digit - BASE + BASE * nextNumber() : digit;
  }

  let page = 0;
  while (at < encoded.length) {
    page += nextNumber();
    const score = nextNumber();
    const passages = [];
    let hasMore = true;
    let [newest, oldest] = [0, Infinity];
    while (hasMore) {
      if (encoded[at] === IN_VERSIONS) {
        at++;
        [newest, oldest] = [nextNumber(), nextNumber()];
      }
      let headingWords = 0;
      if (encoded[at] === IN_HEADING) {
        at++;
        headingWords = nextNumber();
      }
      const code = nextNumber();
      passages.push({ number: page + Math.floor(code / 2), headingWords, newest, oldest });
      hasMore = code % 2 === 1;
    }
    yield { page, score, passages };
  }
}

/**
 * @param {string} url
 * @param {RequestCache} [cache]
 */
function linesOf(url, cache) {
  if (!files.has(url)) files.set(url, fetchLines(url, cache));
  return files.get(url);
}

async function fetchLines(url, cache) {
  const response = await fetch(url, { cache });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  const text = await response.text();
  return text.split("\n").filter(Boolean);
}
