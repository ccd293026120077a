// Shows a Markdown deck one slide a screen. It is loaded, with its style sheet, when a reader first asks for that.
import { all, element } from "./dom.js";
import { fit, slidesOf } from "./present-slides.js";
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
  fit(slides[current]);
  counter.value = `${current + 1} / ${slides.length}`;
  history.replaceState(null, "", `#slide-${current + 1}`);
}

/** @param {KeyboardEvent} event */
function turnByKey(event) {
  const pressesButton = event.key === " " && event.target.closest("button, summary");
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || pressesButton) return;
  const step = { ...STEPS, Home: -Infinity, End: Infinity }[event.key];
  if (step === undefined) return;
  event.preventDefault();
  show(current + step);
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
  const number = location.hash.match(/^#slide-(\d+)$/)?.[1];
  const linked = slides.findIndex((slide) => all("[data-id]", slide).some((node) => isNamed(node.dataset.id)));
  if (number || linked >= 0) show(number ? number - 1 : linked);
  else stage.close();
}

/** @param {string} id */
function isNamed(id) {
  return location.hash === `#${encodeURI(id)}`;
}

function returnToNote() {
  if (document.fullscreenElement) document.exitFullscreen();
  if (location.hash.startsWith("#slide-")) history.replaceState(null, "", location.pathname + location.search);
}

function fitForPrint() {
  stage.classList.add("whole");
  slides.forEach(fit);
  stage.classList.remove("whole");
}

/** @param {number} number Of the slide to start at, from 1. */
export default function present(number) {
  if (!stage.open) stage.showModal();
  show(number - 1);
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
