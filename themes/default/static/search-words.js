// From text to words, and from a word to the terms that it is indexed under.
// `words` and `terms` must agree with src/output/search/words.rs. Both are tested on tests/search-terms.json.
import { fold } from "./fold.js";

/**
 * @typedef {object} Word
 * @property {string} word
 * @property {number} at Where it starts in the text.
 * @property {number} end
 */

/** Thai, Lao, Myanmar, Khmer, Kana, Han and Hangul, which are indexed by overlapping pairs of characters. */
const UNSPACED =
  "[\\u0e00-\\u0eff\\u1000-\\u109f\\u1780-\\u17ff\\u3040-\\u30ff\\u3400-\\u9fff\\uac00-\\ud7a3\\u{20000}-\\u{3ffff}]";
const HAS_UNSPACED = new RegExp(UNSPACED, "u");

/** Captures two characters but consumes one, so that the pairs overlap. */
const PAIR = `(?=(${UNSPACED}{1,2})).`;
const C_PLUS_PLUS = "[cC]\\+\\+";
const SPACED_WORD = `(?:(?!${UNSPACED})[\\p{Alpha}\\p{N}\\p{M}_])+`;
const WORD = new RegExp(`${PAIR}|${C_PLUS_PLUS}|${SPACED_WORD}`, "gu");

/** A part of an identifier ends at `_`, before a capital in `camelCase`, or after an acronym as in `GPUDirect`. */
const PART = /[^_]+?(?=_|$|(?<=[a-z\d])[A-Z]|(?<=[A-Z])[A-Z][a-z]{2})/gu;

const MAX_WORD_LENGTH = 100;

/** An identifier of more parts is indexed by each part, but not by its tails. */
const MAX_PARTS_WITH_TAILS = 8;

/** @param {string} text */
export function isUnspaced(text) {
  return HAS_UNSPACED.test(text);
}

/**
 * @param {string} text
 * @returns {Generator<Word>}
 */
export function* words(text) {
  for (const match of text.matchAll(WORD)) {
    const word = match[1] ?? match[0];
    yield { word, at: match.index, end: match.index + word.length };
  }
}

/**
 * The whole word first, then an identifier's tails and parts.
 * @param {string} word
 * @returns {string[]}
 */
export function terms(word) {
  if (isUnspaced(word)) return [word];
  const whole = fold(word);
  if (!whole || [...word].length > MAX_WORD_LENGTH) return [];

  const parts = [...word.matchAll(PART)];
  const pieces = [];
  for (const part of parts) {
    if (parts.length <= MAX_PARTS_WITH_TAILS) pieces.push(fold(word.slice(part.index)));
    pieces.push(fold(part[0]));
  }
  return [...new Set([whole, ...pieces.filter((piece) => [...piece].length > 1)])];
}

/**
 * `cudaMemcpyAsync` as `cuda`, `Memcpy` and `Async`.
 * @param {string} word
 * @returns {string[]}
 */
export function partsOf(word) {
  return word.match(PART) ?? [];
}

/**
 * Without an English plural ending.
 * @param {string} term
 */
export function singular(term) {
  return term.replace(/(?<=...)ies$/, "y").replace(/(?<=ss|x|ch|sh)es$|(?<=..[^s])s$/, "");
}

