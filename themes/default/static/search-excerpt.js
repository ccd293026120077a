// Picks the stretch of a passage that a result shows, and marks the query's words in it.
import { terms, words } from "./search-words.js";

/** @typedef {import("./search-match.js").Match} Match */
/** @typedef {import("./search-words.js").Word} Word */
/** @typedef {Word & {term: string, match: Match}} Mark A word of the text that the query asked for. */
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
  const marks = marksOf(textWords, matches);
  const wordStartAfter = (offset) => textWords.find((word) => word.at > offset)?.at ?? text.length;
  const focus = startOfBestCluster(marks, matches);
  const start = focus < LEAD_IN ? 0 : wordStartAfter(focus - LEAD_IN);
  const end = wordStartAfter(start + EXCERPT_LENGTH);
  const pieces = piecesOf(text, start, end, marksBetween(marks, start, end));
  return { focus, excerpt: pieces.map((piece) => ({ ...piece, text: piece.text.replace(/\s+/g, " ") })) };
}

/**
 * The query's terms that a text has.
 * @param {string} text
 * @param {Match[]} matches
 * @returns {Set<string>}
 */
export function termsIn(text, matches) {
  return new Set(marksOf(words(text), matches).map(({ term }) => term));
}

/**
 * A text in pieces, with all words marked that have one of these terms.
 * @param {string} text
 * @param {Set<string>} wanted
 * @returns {Piece[]}
 */
export function marked(text, wanted) {
  return piecesOf(text, 0, text.length, marksOf(words(text), [{ terms: wanted }]));
}

/**
 * @param {Iterable<Word>} textWords
 * @param {{terms: Set<string>}[]} matches
 * @returns {Mark[]}
 */
function marksOf(textWords, matches) {
  const marks = [];
  for (const word of textWords) {
    for (const term of terms(word.word)) {
      const match = matches.find((candidate) => candidate.terms.has(term));
      if (!match) continue;
      marks.push({ ...word, term, match });
      break;
    }
  }
  return marks;
}

/**
 * Where the stretch with the most different words of the query starts. Of several, it is the one that keeps best to
 * the query's order, and then the shortest.
 * @param {Mark[]} marks
 * @param {Match[]} matches
 */
function startOfBestCluster(marks, matches) {
  let best = { at: 0, variety: 0, inOrder: 0, length: 0 };
  for (const { at } of marks) {
    const near = marksBetween(marks, at, at + CLUSTER_LENGTH);
    const firsts = new Map(near.toReversed().map((mark) => [mark.match, mark.at]));
    const inOrder = matches.filter((match, position) => match.terms.has(near[position]?.term)).length;
    const cluster = { at, variety: firsts.size, inOrder, length: Math.max(...firsts.values()) - at };
    const lead = cluster.variety - best.variety || cluster.inOrder - best.inOrder || best.length - cluster.length;
    if (lead > 0) best = cluster;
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
 * @param {Mark[]} marks Those of unspaced text overlap, and become one piece.
 * @returns {Piece[]}
 */
function piecesOf(text, start, end, marks) {
  const pieces = [];

  function add(addition, marked) {
    if (!addition) return;
    if (pieces.at(-1)?.marked !== marked) pieces.push({ text: "", marked });
    pieces.at(-1).text += addition;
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
