// Shows a deck one slide a screen. It is loaded, with its style sheet, when a reader first asks for that.
import { all, element, elementAt } from "./dom.js";
import { fit, places, slidesOf } from "./present-slides.js";
import words from "./words.js";

/** A finger that moves this far sideways, in pixels, turns the slide. */
const SWIPE = 50;
const STEPS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, " ": 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };

const sheet = element("link", { rel: "stylesheet", href: new URL("present.css", import.meta.url) });
await new Promise((resolve) => {
  sheet.onload = sheet.onerror = resolve;
  // Before the site's own sheet, which may then restyle the slides.
  document.querySelector("link[rel='stylesheet']").after(sheet);
});

const slides = slidesOf(document.querySelector("main .prose"), document.querySelector("main > header"));
const counter = element("output");
const controls = element(
  "nav",
  { ariaLabel: words.slides },
  button("‹", words.previous_slide, () => show(current - 1)),
  counter,
  button("›", words.next_slide, () => show(current + 1)),
  document.fullscreenEnabled ? button("□", words.full_screen, toggleFullScreen) : "",
  button("×", words.stop_presenting, () => stage.close()),
);
// A dialog cannot itself fill the screen.
const screen = element("div", { tabIndex: -1, autofocus: true }, ...slides, controls);
const stage = element("dialog", { className: "stage", ariaLabel: document.title }, screen);
let current = 0;

/**
 * @param {string} sign
 * @param {string} label
 * @param {() => void} onclick
 */
function button(sign, label, onclick) {
  return element("button", { type: "button", ariaLabel: label, title: label, onclick }, sign);
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else screen.requestFullscreen();
}

/** @param {number} index */
function show(index) {
  current = Math.max(0, Math.min(index, slides.length - 1));
  for (const slide of slides) slide.classList.toggle("current", slide === slides[current]);
  if (!screen.contains(document.activeElement) || document.activeElement.closest("section")) screen.focus();
  // The next slide is ready before it is asked for.
  slides.slice(current, current + 2).forEach(loadPictures);
  fit(slides[current]);
  counter.value = `${current + 1} / ${slides.length}`;
  history.replaceState(null, "", `#${slides[current].dataset.id}`);
}

/** @param {HTMLElement} slide */
function loadPictures(slide) {
  for (const picture of all("img", slide)) picture.loading = "eager";
}

/** @param {KeyboardEvent} event */
function turnByKey(event) {
  const pressesButton = event.key === " " && event.target.closest("button, summary");
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || pressesButton) return;
  const step = { ...STEPS, Home: -Infinity, End: Infinity }[event.key];
  if (step === undefined) return;
  event.preventDefault();
  show(current + (event.key === " " && event.shiftKey ? -step : step));
}

/** @param {TouchEvent} start */
function turnBySwipe(start) {
  const from = start.touches[0];
  const isZoomed = start.touches.length > 1 || visualViewport.scale > 1.05;
  if (isZoomed) return;
  const turn = (end) => {
    const [across, down] = [end.changedTouches[0].clientX - from.clientX, end.changedTouches[0].clientY - from.clientY];
    if (Math.abs(across) > Math.max(SWIPE, Math.abs(down))) show(current - Math.sign(across));
  };
  stage.addEventListener("touchend", turn, { once: true });
}

/** Follows an address that was typed, or a link to a place in the deck. */
function followAddress() {
  if (!stage.open) return;
  const index = indexAt(location.hash);
  if (index >= 0) show(index);
  else stage.close();
}

/**
 * The index of the slide that a fragment names, or -1.
 * @param {string} hash
 */
function indexAt(hash) {
  // remark, Marp and Slidy count from 1. A PDF's slide answers to the number of each of its steps.
  const ours = hash.replace(/^#\(?(\d+)\)?$/, "#slide-$1");
  const names = [hash, ours, hash.replace("#/", "#")];
  const isNamed = (node) => names.includes(`#${encodeURI(node.dataset.id)}`);
  const named = slides.findIndex((slide) => [slide, ...all("[data-id]", slide)].some(isNamed));
  if (named >= 0) return named;
  // reveal.js counts from 0, across and then down.
  const [, across, down = 0] = hash.match(/^#\/(\d+)(?:\/(\d+))?/) ?? [];
  if (across) return Number(across) + Number(down);
  return /^#slide-\d+$/.test(ours) ? slides.length - 1 : -1;
}

/** Reading goes on where presenting stopped. */
function returnToNote() {
  if (document.fullscreenElement) document.exitFullscreen();
  if (location.hash !== `#${slides[current].dataset.id}`) return;
  if (!elementAt(location.hash)) history.replaceState(null, "", location.pathname + location.search);
  if (current === 0) return;
  const place = places.get(slides[current]);
  place.tabIndex = -1;
  place.focus({ preventScroll: true });
  place.scrollIntoView();
}

function fitForPrint() {
  if (!stage.open) return;
  slides.forEach(loadPictures);
  stage.classList.add("whole");
  slides.forEach(fit);
  stage.classList.remove("whole");
}

/** @param {string} [hash] Names the slide to start at. Without it, presenting goes on where it stopped. */
export default function present(hash) {
  const index = hash ? indexAt(hash) : current;
  if (index < 0) return;
  if (!stage.open) stage.showModal();
  show(index);
}

document.body.append(stage);
stage.addEventListener("keydown", turnByKey);
stage.addEventListener("touchstart", turnBySwipe, { passive: true });
stage.addEventListener("close", returnToNote);
// A picture that arrives, a fold or a tab changes the room that a slide needs.
for (const change of ["load", "toggle"]) stage.addEventListener(change, () => fit(slides[current]), true);
stage.addEventListener("click", () => fit(slides[current]));
new ResizeObserver(() => fit(slides[current])).observe(screen);
addEventListener("hashchange", followAddress);
addEventListener("beforeprint", fitForPrint);
