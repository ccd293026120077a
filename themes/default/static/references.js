// Copying references as plain text.
import { all, element } from "./dom.js";
import { copyButton } from "./listings.js";

/** @param {HTMLElement} reference */
function addCopyButton(reference) {
  const button = copyButton(reference, (source) => plainText(source.cloneNode(true)).replace(/\s+/g, " ").trim());
  reference.append(" ", button);
}

/**
 * A browser would copy "√s" as "s", so each formula gives way to its text.
 * @param {HTMLElement} copy It is changed.
 */
function plainText(copy) {
  for (const control of all(".badge, button", copy)) control.remove();
  for (const formula of all("math[alttext]", copy)) formula.replaceWith(formula.getAttribute("alttext"));
  return copy.textContent;
}

/** @param {ClipboardEvent} event */
function copySelection(event) {
  const selection = getSelection();
  if (selection.rangeCount === 0) return;
  const copy = element("div", {}, selection.getRangeAt(0).cloneContents());
  if (!copy.querySelector("math[alttext]")) return;
  event.clipboardData.setData("text/html", copy.innerHTML);
  event.clipboardData.setData("text/plain", plainText(copy));
  event.preventDefault();
}

/** @param {HTMLElement} main */
export default function enableCopying(main) {
  all(".reference, .references li > div", main).forEach(addCopyButton);
  addEventListener("copy", copySelection);
}
