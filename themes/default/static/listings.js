// Copying, unfolding and downloading a listing.
import { all, element } from "./dom.js";
import { unfold } from "./reveal.js";
import words from "./words.js";

/** Prompts, output, a diff's deleted lines and the marks of its folds. */
const NOT_COPIED = ".r, .o, .d, .x";

const FEEDBACK_MILLISECONDS = 2000;

/** @param {HTMLElement} listing */
export function addCopyButton(listing) {
  listing.append(copyButton(listing.querySelector("pre"), textToCopy));
}

/**
 * @param {HTMLElement} source
 * @param {(source: HTMLElement) => string} textOf
 */
export function copyButton(source, textOf) {
  const button = element("button", { type: "button", className: "copy", ariaLive: "polite" }, words.copy);
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(textOf(source));
      button.textContent = words.copied;
    } catch {
      // Browsers keep the clipboard from pages that are not served securely.
      all(".folded", source).forEach(unfold);
      getSelection().selectAllChildren(source);
      button.textContent = words.copy_failed;
    }
    setTimeout(() => (button.textContent = words.copy), FEEDBACK_MILLISECONDS);
  };
  return button;
}

/** @param {HTMLElement} lines Those that a diff leaves out. */
export function addUnfoldButton(lines) {
  const label = words.unfold.replace("{n}", lines.childElementCount);
  const button = element("button", { type: "button" }, label);
  button.onclick = () => {
    unfold(lines);
    lines.closest("pre").focus({ preventScroll: true });
  };
  lines.previousElementSibling.prepend(button);
}

/** @param {HTMLElement} code */
function textToCopy(code) {
  const copy = code.cloneNode(true);
  for (const part of all(NOT_COPIED, copy)) part.remove();
  return copy.textContent;
}

/**
 * Replaces the button in a BibTeX listing's caption by a link that saves the listing.
 * @param {HTMLButtonElement} button
 */
export function addDownloadLink(button) {
  const text = button.closest("figure").querySelector("pre").textContent;
  const href = `data:application/x-bibtex;charset=utf-8,${encodeURIComponent(text)}`;
  button.replaceWith(element("a", { href, download: button.dataset.download }, button.textContent));
}
