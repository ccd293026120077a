// Marks what has been read, offers to go on, and has Next follow the reader's learning path.
import { all, element } from "./dom.js";
import { forget, hrefOf, placeOf, recall, remember } from "./memory.js";
import words from "./words.js";

const here = { place: placeOf(location), title: document.querySelector("main h1")?.textContent };
const courseLink = document.querySelector("#Sidebar > a");
const course = courseLink && placeOf(courseLink);

/** @param {HTMLElement} main */
export default function progress(main) {
  const box = main.querySelector(":scope > .progress");
  if (box?.matches(".resume")) offerLatest(box);
  else if (box) followLesson(main, box);
  else if (main.querySelector(":scope > .steps")) offerPath(main);
  else offerStop(main, recall().resume[course]);
  markRead();
}

function markRead() {
  const read = new Set(recall().read);
  for (const link of all("#Sidebar li a, .lessons li > a, [data-stop]")) {
    if (!read.has(placeOf(link)) || link.hash || link.querySelector(".read")) continue;
    link.append(element("span", { className: "read", role: "img", ariaLabel: words.read }, "✓"));
  }
}

function linkTo(stop, properties) {
  return element("a", { href: hrefOf(stop), ...properties }, stop.title);
}

/** A button that changes what is remembered, and then shows the page without it. */
function undoButton(label, undo) {
  function onclick() {
    undo();
    location.reload();
  }
  return element("button", { type: "button", onclick }, label);
}

function offerLatest(box) {
  const { latest, read } = recall();
  if (latest) box.append(element("span", {}, `${words.go_on} `, linkTo(latest)));
  box.append(undoButton(words.forget, forget));
  box.hidden = !latest && read.length === 0;
}

/** Puts the place to go on at before Start. */
function offerStop(main, stop) {
  const start = main.querySelector("header .primary[rel=next]");
  if (!start || !stop || stop.place === placeOf(start)) return;
  start.classList.remove("primary");
  start.before(linkTo({ ...stop, title: `${words.go_on} ${stop.title}` }, { className: "primary" }));
}

/** The reader is on a path from when she follows one of its page's links. */
function offerPath(main) {
  const listed = all("[data-stop]").map((link) => [placeOf(link), link.textContent]);
  const stops = [...new Map(listed)].map(([place, title]) => ({ place, title }));
  const unread = stops.find((stop) => !recall().read.includes(stop.place));
  offerStop(main, unread);
  const join = () => remember(() => ({ path: { ...here, stops } }));
  if (recall().path?.place === here.place) join();
  for (const link of all(".steps a, header .actions a")) link.onclick = link.onauxclick = join;
}

/** A lesson counts as read once the reader has scrolled to its end, or has gone on from it. */
function followLesson(main, box) {
  followPath(main, box);
  const next = main.querySelector(".pager [rel=next]");
  const after = next && { place: placeOf(next), title: next.lastChild.textContent.trim() };
  const goOnAt = (stop) => remember(({ resume }) => ({ latest: stop, resume: { ...resume, [course]: stop } }));
  function finish() {
    removeEventListener("scroll", finishAtEnd);
    remember(({ read }) => ({ read: [...new Set(read).add(here.place)] }));
    goOnAt(after);
    markRead();
  }
  function finishAtEnd() {
    if (main.getBoundingClientRect().bottom < innerHeight + 200) finish();
  }
  goOnAt(here);
  addEventListener("scroll", finishAtEnd);
  // A short lesson is read without scrolling.
  addEventListener("pagehide", finishAtEnd);
  next?.addEventListener("click", finish);
}

function followPath(main, box) {
  const { path } = recall();
  const index = path?.stops.findIndex((stop) => stop.place === here.place) ?? -1;
  if (index < 0) return;
  const position = words.on_path.replace("{n}", index + 1).replace("{total}", path.stops.length);
  const leave = undoButton(words.leave_path, () => remember(() => ({ path: null })));
  box.append(element("span", {}, `${position} `, linkTo(path)), leave);
  box.hidden = false;

  const pager = main.querySelector(".pager") ?? main.appendChild(element("nav", { className: "pager" }));
  pager.replaceChildren();
  for (const [rel, step] of Object.entries({ prev: -1, next: 1 })) {
    const link = linkTo(path.stops[index + step] ?? path, { rel });
    link.prepend(element("small", {}, words[`${rel}_on_path`]));
    pager.append(link);
  }
}
