// Makes slides of a note's text or of a deck's page, and fits each to its screen.
import { all, element } from "./dom.js";
import { addTabs } from "./tabs.js";

/** What the page holds for a reader or a speaker, and not for an audience. */
const LEFT_OUT = ".callout-notes, .notice, .copy, .anchor, .slide-break, hr, [role='tablist']";
/** The smallest scale at which a slide's content is shown. */
const SMALLEST = 0.2;

/**
 * Where each slide starts on the page.
 * @type {Map<HTMLElement, HTMLElement>}
 */
export const places = new Map();

/**
 * The slides are copies, so that the page stays as it is. The `data-id` of each is its name in an address.
 * @param {HTMLElement} text
 * @param {HTMLElement} header The page's own, with the title that the text does not repeat.
 * @returns {HTMLElement[]}
 */
export function slidesOf(text, header) {
  return text.matches(".deck") ? all(":scope > section", text).map(slideOfDeck) : slidesOfNote(text, header);
}

/** @param {HTMLElement} section A slide of a PDF or PowerPoint file. */
function slideOfDeck(section) {
  const content = between(null, undefined, section);
  const page = content.querySelector(".page img");
  for (const part of all("h2 > a, .open, .page", content)) part.remove();
  const slide = element("section", {}, element("div", {}, content));
  if (page) {
    page.className = "whole-slide";
    page.alt = content.querySelector("h2").textContent.trim() || page.alt;
    slide.replaceChildren(page, ...all("span[data-id]", content));
  }
  slide.dataset.id = section.id;
  places.set(slide, section);
  return slide;
}

/**
 * @param {HTMLElement} text
 * @param {HTMLElement} header
 */
function slidesOfNote(text, header) {
  const breaks = all(".slide-break", text);
  const contents = [null, ...breaks].map((start, index) => between(start, breaks[index], text));
  const cover = coverAmong(contents);
  cover?.prepend(...all("h1, .meta", header).map((line) => line.cloneNode(true)));
  cover?.classList.add("cover");
  const slides = [];
  for (const [index, content] of contents.entries()) {
    if (!isShown(content)) continue;
    const slide = slideOf(content);
    slide.dataset.id = `slide-${slides.push(slide)}`;
    places.set(slide, firstShownAfter(breaks[index - 1]) ?? text);
  }
  slides.flatMap((slide) => all(".tabs", slide)).forEach((tabs, index) => addTabs(tabs, `slide-${index}`));
  return slides;
}

/**
 * The slide that lacks the page's title: the deck's own title slide, or else the room before its first.
 * @param {HTMLElement[]} contents
 * @returns {HTMLElement | undefined}
 */
function coverAmong(contents) {
  // An empty anchor stands where a heading was left out as the page's title.
  const hasLostTitle = (content) => content.firstElementChild?.matches("span[data-id]:empty");
  const first = contents.find((content) => hasLostTitle(content) || isShown(content));
  if (first && hasLostTitle(first)) return first;
  return contents[0].querySelector("h2, h3, h4") ? undefined : contents[0];
}

/** @param {HTMLElement} content */
function isShown(content) {
  return content.textContent.trim() || content.querySelector("img, svg, video, iframe");
}

/** @param {HTMLElement | undefined} start */
function firstShownAfter(start) {
  let next = start?.nextElementSibling;
  while (next && !next.offsetHeight) next = next.nextElementSibling;
  return next;
}

/**
 * Scales a slide's content down until all of it shows. Its lines get longer as it shrinks.
 * @param {HTMLElement} slide
 */
export function fit(slide) {
  const content = slide.querySelector(".prose");
  if (!content || !slide.offsetWidth) return;
  const boxes = [content, ...all("pre, table, .scroll, .formula", content)];
  const fitsAt = (scale) => {
    content.style.setProperty("--scale", scale);
    const isWhole = (box) => box.scrollWidth <= box.clientWidth + 1;
    return content.offsetHeight * scale <= content.parentElement.clientHeight + 1 && boxes.every(isWhole);
  };
  if (fitsAt(1)) return;
  let [fitting, tooLarge] = [SMALLEST, 1];
  while (tooLarge - fitting > 0.01) {
    const middle = (fitting + tooLarge) / 2;
    if (fitsAt(middle)) fitting = middle;
    else tooLarge = middle;
  }
  fitsAt(fitting);
}

/**
 * @param {HTMLElement | null} start
 * @param {HTMLElement | undefined} end
 * @param {HTMLElement} text
 */
function between(start, end, text) {
  const range = new Range();
  range.selectNodeContents(text);
  if (start) range.setStartAfter(start);
  if (end) range.setEndBefore(end);
  const content = element("div", { className: "prose" }, range.cloneContents());
  for (const node of all(LEFT_OUT, content)) node.remove();
  // An id may stand only once on a page.
  for (const node of all("[id]", content)) {
    node.dataset.id = node.id;
    node.removeAttribute("id");
  }
  return content;
}

/** @param {HTMLElement} content */
function slideOf(content) {
  const slide = element("section", {}, element("div", {}, content));
  for (const picture of all("img", content)) placeAsMarpDoes(picture, slide);
  return slide;
}

/**
 * Marp writes a picture's place and size where its description belongs: `![bg right:40%](…)`, `![w:300](…)`.
 * @param {HTMLImageElement} picture
 * @param {HTMLElement} slide
 */
function placeAsMarpDoes(picture, slide) {
  const [, side, share = 50] = picture.alt.match(/\b(left|right)(?::(\d+)%)?/) ?? [];
  if (/(^|\s)bg(\s|$)/.test(picture.alt)) {
    picture.className = side ?? "behind";
    if (side) picture.style.width = `${share}%`;
    picture.alt = "";
    slide.append(picture);
  }
  const [, axis, pixels] = picture.alt.match(/\b([wh])(?:idth|eight)?:(\d+)/) ?? [];
  // Marp's slide is 1280 pixels wide, and ours about 40 em.
  if (axis) picture.style[axis === "w" ? "width" : "height"] = `${pixels / 32}em`;
}
