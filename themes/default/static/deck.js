// Starts presenting a deck: from its button, from a slide's picture, or from an address.
import { all, elementAt } from "./dom.js";

/** @param {string} [hash] Names the slide to start at. */
async function start(hash) {
  const { default: present } = await import("./present.js");
  present(hash);
}

/** Our `#slide-3`, and the `#12`, `#(12)` and `#/4` of other presenters, name no element of a note. */
function followAddress() {
  if (document.querySelector(".stage[open]")) return;
  if (/^#(slide-\d+$|\(?\d+\)?$|\/.)/.test(location.hash) && !elementAt(location.hash)) start(location.hash);
}

/** @param {MouseEvent} event */
function startAtPicture(event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  start(`#${event.currentTarget.closest("section").id}`);
}

/** @param {HTMLButtonElement} button */
export default function addPresenter(button) {
  button.onclick = () => start();
  for (const picture of all(".deck .page")) picture.addEventListener("click", startAtPicture);
  addEventListener("hashchange", followAddress);
  followAddress();
}
