// Picks the stretch of a passage that a result shows, and marks the query's words in it.
import { terms, words } from "./search-words.js";

/** @typedef {import("./search-match.js").Match} Match */
/** @typedef {import("./search-words.js").Word} Word */
/** @typedef {Word & {match: Match}} Mark A word of the text that the query asked for. */
/** @typedef {{text: string, marked: boolean}} Piece */

// All in characters.
const EXCERPT_LENGTH = 170;
const LEAD_IN = 50;
const CLUSTER_LENGTH = 100;

/**
 * @param {string} text
 * @param {Match[]} matches
 * @returns {{focus: number, excerpt: Piece[]}} `focus` is where in the text most of the query's words begin.
 */
export function excerptOf(text, matches) {
  const textWords = [...words(text)];
  const marks = [];
  for (const word of textWords) {
    const wordTerms = terms(word.word);
    const match = matches.find((candidate) => wordTerms.some((term) => candidate.terms.has(term)));
    if (match) marks.push({ ...word, match });
  }

  const wordStartAfter = (offset) => textWords.find((word) => word.at > offset)?.at ?? text.length;
  const focus = startOfBestCluster(marks);
  const start = focus < LEAD_IN ? 0 : wordStartAfter(focus - LEAD_IN);
  const end = wordStartAfter(start + EXCERPT_LENGTH);
  return { focus, excerpt: piecesOf(text, start, end, marksBetween(marks, start, end)) };
}

/**
 * Where the first stretch with the most different words of the query starts.
 * @param {Mark[]} marks
 */
function startOfBestCluster(marks) {
  let best = { at: 0, variety: 0 };
  for (const { at } of marks) {
    const cluster = marksBetween(marks, at, at + CLUSTER_LENGTH);
    const variety = new Set(cluster.map((mark) => mark.match)).size;
    if (variety > best.variety) best = { at, variety };
  }
  return best.at;
}

/**
 * @param {Mark[]} marks
 * @param {number} start
 * @param {number} end
 */
function marksBetween(marks, start, end) {
  return marks.filter(({ at }) => at >= start && at < end);
}

/**
 * @param {string} text
 * @param {number} start
 * @param {number} end
 * @param {Mark[]} marks Those of CJK text overlap, and become one piece.
 * @returns {Piece[]}
 */
function piecesOf(text, start, end, marks) {
  const pieces = [];

  function add(addition, marked) {
    if (!addition) return;
    if (pieces.at(-1)?.marked !== marked) pieces.push({ text: "", marked });
    pieces.at(-1).text += addition.replace(/\s+/g, " ");
  }

  if (start > 0) add("… ", false);
  let done = start;
  for (const mark of marks) {
    add(text.slice(done, mark.at), false);
    add(text.slice(Math.max(done, mark.at), mark.end), true);
    done = mark.end;
  }
  add(text.slice(done, end), false);
  if (end < text.length) add("…", false);
  return pieces;
}
