// Pages through a PDF in place, in the browser's own viewer. Nothing of the file is fetched until a reader asks.
import { all, element } from "./dom.js";

/** @param {HTMLElement} place */
export default function viewer(place) {
  // Most phones have no viewer for a frame, so there the links open the file.
  if (!navigator.pdfViewerEnabled) return;

  /** @param {MouseEvent} event */
  function open(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const frame = element("iframe", { src: `${event.currentTarget.href}&view=Fit&navpanes=0`, title: document.title });
    place.replaceChildren(frame);
    frame.scrollIntoView({ block: "nearest" });
    frame.focus({ preventScroll: true });
  }

  for (const link of all("a[data-viewer]")) link.addEventListener("click", open);
}
