// On the page that a result leads to: marks the words that were found, and scrolls to them.
// The address has their terms as `mark`, and the text at which they stand as `at`.
import { element, elementAt } from "./dom.js";
import { reveal } from "./reveal.js";
import { marked } from "./search-excerpt.js";

/** Where nothing ends the section, as in a long source file, no more characters than this are marked. */
const MAX_MARKED_LENGTH = 200_000;

/** A mark would change a formula's layout, and is of no use in the rest. */
const NOT_MARKED = "math, svg, nav, button, [role=tablist], .tab-title[hidden]";

/** @param {HTMLElement} main */
export default function land(main) {
  const query = new URLSearchParams(location.search);
  const wanted = new Set(query.get("mark").split(" "));
  // What the reader goes on to copy or bookmark is the section's own address.
  history.replaceState(history.state, "", location.pathname + location.hash);

  const marks = [];
  let seen = "";
  for (const node of sectionAt(elementAt(location.hash) ?? main, main)) {
    const pieces = marked(node.data, wanted);
    const parts = [];
    for (const { text, marked: isMarked } of pieces) {
      parts.push(isMarked ? element("mark", {}, text) : text);
      if (isMarked) marks.push({ mark: parts.at(-1), offset: seen.length });
      seen += withoutSpaces(text);
    }
    if (pieces.some((piece) => piece.marked)) node.replaceWith(...parts);
  }

  const target = query.has("at") && markAt(withoutSpaces(query.get("at")), seen, marks);
  if (!target) return;
  reveal(target);
  // A browser may still scroll to the fragment, and pictures may still move the text, until the page has loaded.
  const scroll = () => target.scrollIntoView({ block: "center" });
  scroll();
  if (document.readyState !== "complete") addEventListener("load", () => requestAnimationFrame(scroll));
}

/**
 * The text from an anchor, or from the page's top, to the note's next heading.
 * @param {HTMLElement} anchor
 * @param {HTMLElement} main
 * @returns {Text[]}
 */
function sectionAt(anchor, main) {
  const walker = document.createTreeWalker(main, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  walker.currentNode = anchor;
  const nodes = [];
  for (let length = 0; length < MAX_MARKED_LENGTH && walker.nextNode();) {
    const node = walker.currentNode;
    if (node instanceof Element) {
      if (node.matches(":is(h2, h3, h4, h5, h6):has(> .anchor)")) break;
    } else if (!node.parentElement.closest(NOT_MARKED)) {
      nodes.push(node);
      length += node.length;
    }
  }
  return nodes;
}

/**
 * The mark whose text goes on most like the landmark. The index has a formula or a citation in another form.
 * @param {string} landmark
 * @param {string} text
 * @param {{mark: HTMLElement, offset: number}[]} marks
 * @returns {HTMLElement | undefined}
 */
function markAt(landmark, text, marks) {
  let best;
  let longest = -1;
  for (const { mark, offset } of marks) {
    let length = 0;
    while (length < landmark.length && landmark[length] === text[offset + length]) length++;
    if (length > longest) [best, longest] = [mark, length];
  }
  return best;
}

/** @param {string} text */
function withoutSpaces(text) {
  return text.replace(/\s/g, "");
}
