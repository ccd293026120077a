// Shows a picture as large as the window, or at its own size if that is larger still. Any click closes it.
import { element } from "./dom.js";
import words from "./words.js";

/** A bitmap blurs if it grows much more than this. */
const MOST_GROWTH = 2;

/** @param {HTMLImageElement} picture */
export default function zoom(picture) {
  const { currentSrc: src, alt, naturalWidth, naturalHeight } = picture;
  const shape = naturalWidth / naturalHeight || picture.width / picture.height;
  const largest = /\.svg($|[?#])/i.test(src) ? Infinity : naturalWidth * MOST_GROWTH;
  const fitting = Math.min(0.96 * innerWidth, 0.96 * innerHeight * shape, largest);
  // On a phone the picture fills the width already, so it grows past the screen and scrolls.
  const width = fitting > 1.2 * picture.width ? fitting : Math.min(picture.width * MOST_GROWTH, largest);
  const close = element("button", { type: "button", ariaLabel: words.close }, element("img", { src, alt, width }));
  const dialog = element("dialog", { className: "zoom", ariaLabel: alt || words.picture }, close);
  dialog.onclick = () => dialog.close();
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
}
