// Brings what is hidden into view.
import { showTab } from "./tabs.js";

/**
 * Opens the tabs and folds around an element.
 * @param {HTMLElement | null} target
 */
export function reveal(target) {
  for (let box = target; box; box = box.parentElement) {
    if (box.matches("details")) box.open = true;
    if (box.matches(".tab[hidden]")) showTab(box);
    if (box.matches(".folded")) unfold(box);
  }
}

/**
 * Shows a diff's unchanged lines in place of the mark that stands for them.
 * @param {HTMLElement} lines
 */
export function unfold(lines) {
  lines.hidden = false;
  lines.previousElementSibling.hidden = true;
}
