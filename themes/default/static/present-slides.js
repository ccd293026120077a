// Makes slides of a note's text, and fits each to its screen.
import { all, element } from "./dom.js";
import { addTabs } from "./tabs.js";

/** What the page holds for a reader or a speaker, and not for an audience. */
const LEFT_OUT = ".callout-notes, .notice, .copy, .anchor, .slide-break, hr, [role='tablist']";
/** The smallest scale at which a slide's content is shown. */
const SMALLEST = 0.2;

/**
 * Copies what stands between the slide breaks, so that the note stays as it is.
 * @param {HTMLElement} text
 * @param {HTMLElement} header The page's own, with the title that the text does not repeat.
 * @returns {HTMLElement[]}
 */
export function slidesOf(text, header) {
  const breaks = all(".slide-break", text);
  const contents = [null, ...breaks].map((start, index) => between(start, breaks[index], text));
  const [cover] = contents;
  // An empty anchor stands where a heading was left out as the page's title.
  if (!cover.querySelector("h2, h3, h4") || cover.firstElementChild?.matches("span[data-id]:empty")) {
    cover.prepend(...all("h1, .meta", header).map((line) => line.cloneNode(true)));
    cover.classList.add("cover");
  }
  const isShown = (content) => content.textContent.trim() || content.querySelector("img, svg, video, iframe");
  const slides = contents.filter(isShown).map(slideOf);
  slides.flatMap((slide) => all(".tabs", slide)).forEach((tabs, index) => addTabs(tabs, `slide-${index}`));
  return slides;
}

/**
 * Scales a slide's content down until all of it shows. Its lines get longer as it shrinks.
 * @param {HTMLElement} slide
 */
export function fit(slide) {
  const content = slide.querySelector(".prose");
  if (!slide.offsetWidth) return;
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
  for (const picture of all("img", content)) {
    picture.loading = "eager";
    placeAsMarpDoes(picture, slide);
  }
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
