// Reads the files of the index, which src/output/search writes and docs/contributing.md describes.
import { decodePages, decodePostings, decodeTriples, holds } from "./search-postings.js";

/** @typedef {import("./search-postings.js").Mention} Mention */
/** @typedef {{term: string, encoded: string}} Entry A term, with its postings for `decodePostings`. */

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

/** @typedef {{url: string, width: number, height: number}} Picture */

/**
 * Its addresses are relative to the site's root.
 * @typedef {object} Passage
 * @property {Page} page
 * @property {string | number} place Its anchor, or in a source file the number of its first line.
 * @property {string} section
 * @property {string} text
 * @property {Picture} [picture]
 */

/** @type {Map<string, Promise<Index>>} By the site's root. */
const indexes = new Map();

/**
 * Asks an index. If a file is gone or is of another build, as after a deploy, it asks again from the start.
 * @template T
 * @param {string | URL} root The site's root, with its final `/`.
 * @param {(index: Index) => Promise<T>} ask
 * @returns {Promise<T>}
 */
export async function withIndex(root, ask) {
  const folder = `${root}search/`;
  if (!indexes.has(folder)) indexes.set(folder, Index.open(folder, "default"));
  try {
    return await ask(await indexes.get(folder));
  } catch {
    // The browser's cache may hold the other build's file under this build's address.
    indexes.set(folder, Index.open(folder, "no-cache"));
    return ask(await indexes.get(folder));
  }
}

/** The index of one build. */
export class Index {
  #folder;
  #cache;
  #common;
  #shards;
  #texts;
  #coursesStamp;

  /** @type {Map<string, Promise<string[]>>} The lines of each file that was asked for, by its name. */
  #files = new Map();

  /**
   * @param {string} folder
   * @param {RequestCache} cache For all files but the manifest.
   */
  static async open(folder, cache) {
    return new Index(folder, cache, JSON.parse(await fetchText(`${folder}index.json`, "no-cache")));
  }

  /**
   * @param {string} folder
   * @param {RequestCache} cache
   * @param {{common: string, pages: string, terms: Array[], texts: string, courses: number}} manifest
   */
  constructor(folder, cache, { common, pages, terms, texts, courses }) {
    this.#folder = folder;
    this.#cache = cache;
    this.#common = new Set(common.split(" "));
    this.#shards = terms.map(([first, name, stamp]) => ({ first, name, stamp }));
    this.#texts = [...decodeTriples(texts)];
    this.#coursesStamp = courses;
    this.pages = decodePages(pages);
  }

  /**
   * Whether a term is one like "the", which is indexed in titles and headings only.
   * @param {string} term
   */
  isCommon(term) {
    return this.#common.has(term);
  }

  /** @returns {Promise<Course[]>} */
  async courses() {
    const lines = await this.#lines("courses", this.#coursesStamp);
    return lines.map((line) => ({ editions: [], ...JSON.parse(line) }));
  }

  /**
   * @param {string} name Of a course or an edition.
   * @returns {Promise<Map<number, Mention[]>>} Its pages, with the versions of them that it holds.
   */
  async pagesIn(name) {
    return new Map(decodePostings(await this.postings(`@${name.replace(/\s/g, "%20")}`)));
  }

  /**
   * @param {string} term
   * @returns {Promise<string>} For `decodePostings`.
   */
  async postings(term) {
    const [entry] = await this.#entries(this.#shardOf(term), `${term} `);
    return entry?.encoded ?? "";
  }

  /**
   * The terms with a prefix. If very many have it, only those that lie near `word`.
   * @param {string} prefix
   * @param {string} word It has that prefix.
   * @returns {Promise<Entry[]>}
   */
  async termsWith(prefix, word) {
    const own = this.#shardOf(word);
    const shards = [own];
    if (this.#shardOf(prefix) < own) shards.unshift(own - 1);
    if (this.#shards[own + 1]?.first.startsWith(prefix)) shards.push(own + 1);
    return (await Promise.all(shards.map((shard) => this.#entries(shard, prefix)))).flat();
  }

  /**
   * Terms among which are those that lie one typo from `word`: see `with_spellings` in src/output/search/shards.rs.
   * @param {string} word
   * @returns {Promise<{term: string, commonness: number}[]>}
   */
  async spellingsAround(word) {
    const letters = [...word];
    const [start, last] = [letters.slice(0, -2).join(""), letters.at(-1)];
    const lengths = [letters.length - 1, letters.length, letters.length + 1];
    const [neighbours, ...lists] = await Promise.all([
      this.termsWith(start, word),
      ...lengths.map((length) => this.postings(`#${last}${String(length).padStart(3, "0")}`)),
    ]);
    const spellings = [];
    for (const [, term, digit] of lists.join("").matchAll(/(\D+)(\d)/g)) {
      spellings.push({ term, commonness: Number(digit) });
    }
    for (const { term, encoded } of neighbours) {
      if (/\p{N}/u.test(term) || !lengths.includes([...term].length) || term.endsWith(last)) continue;
      spellings.push({ term, commonness: Math.log([...decodePostings(encoded)].length) / Math.log(4) });
    }
    return spellings;
  }

  /**
   * @param {number} pageId
   * @param {number} passageId
   * @param {number} version Of the page.
   * @returns {Promise<Passage>}
   */
  async passage(pageId, passageId, version) {
    const startsEarlier = ([page, passage]) => (page - pageId || passage - passageId) <= 0;
    const [firstPage, firstPassage, stamp] = this.#texts.findLast(startsEarlier);
    const lines = await this.#lines(`texts/${firstPage}-${firstPassage}`, stamp);
    // A page is a JSON object, and the passages that follow it are arrays.
    const [pageLine, ...rest] = lines.slice(lines.findIndex((line) => line.startsWith(`{"id":${pageId},`)));
    for (const line of rest.filter((line) => line.startsWith(`[${passageId},`))) {
      const [, place, section, text, { versions, picture } = {}] = JSON.parse(line);
      if (versions && !versions.some((run) => holds(run, version))) continue;
      return { page: versionOf(JSON.parse(pageLine), version), place, section, text, picture };
    }
    throw new Error(`the search index has no passage ${pageId}-${passageId}`);
  }

  /** It is -1 before the first term. */
  #shardOf(term) {
    const key = byCodePoint(term);
    return this.#shards.findLastIndex(({ first }) => byCodePoint(first) <= key);
  }

  /** @returns {Promise<Entry[]>} Those whose lines start so. */
  async #entries(shard, start) {
    if (shard < 0) return [];
    const { name, stamp } = this.#shards[shard];
    const lines = (await this.#lines(`terms/${name}`, stamp)).filter((line) => line.startsWith(start));
    return lines.map((line) => line.split(" ")).map(([term, encoded]) => ({ term, encoded }));
  }

  #lines(name, stamp) {
    if (!this.#files.has(name)) this.#files.set(name, this.#fetchLines(name, stamp));
    return this.#files.get(name);
  }

  /** A file keeps its name from build to build. Its stamp is in its address, for caches, and on its last line. */
  async #fetchLines(name, stamp) {
    const lines = (await fetchText(`${this.#folder}${name}.txt?${stamp}`, this.#cache)).split("\n");
    if (lines.pop() !== String(stamp)) throw new Error(`${name} is of another build`);
    return lines;
  }
}

/**
 * A text that sorts as it does in Rust. JavaScript compares UTF-16, where surrogates come too early.
 * @param {string} text
 */
function byCodePoint(text) {
  return text.replace(/[\u{10000}-\u{10ffff}]/gu, "\uffff$&");
}

/**
 * @param {object} line A page's in a file of texts: the newest version, with what differs in the `older` ones.
 * @param {number} version
 * @returns {Page}
 */
function versionOf(line, version) {
  const own = version === 0 ? line : line.older[version - 1];
  const { title, kind, course } = { ...line, ...own };
  return { url: own.url, title, kind, course, year: own.year, edition: own.edition ?? null };
}

/**
 * @param {string} url
 * @param {RequestCache} cache
 */
async function fetchText(url, cache) {
  const response = await fetch(url, { cache });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response.text();
}
