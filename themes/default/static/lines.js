// Links to the lines of a source file. They are one stop for the Tab key, and the arrows move among them.
import { all, elementAt } from "./dom.js";
import words from "./words.js";

const LINES_PER_PAGE = 20;

/** @param {HTMLElement} code */
export default function enableLineLinks(code) {
  const links = all(".l > a:first-child", code);
  let current;

  /** @param {HTMLElement} link */
  function makeCurrent(link) {
    if (current) Object.assign(current, { tabIndex: -1, ariaHidden: "true" });
    const ariaLabel = words.line.replace("{n}", link.hash.slice("#L".length));
    current = Object.assign(link, { tabIndex: 0, ariaHidden: null, ariaLabel });
  }

  code.onclick = (event) => {
    if (!links.includes(event.target) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    // Only a navigation updates `:target`, and it scrolls. With this margin, it scrolls to where the page is.
    const line = event.target.parentElement;
    const padding = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 0;
    line.style.scrollMarginTop = `${line.getBoundingClientRect().top - padding}px`;
    location.replace(event.target.hash);
    makeCurrent(event.target);
    current.focus({ preventScroll: true });
  };

  code.onkeydown = (event) => {
    const steps = { ArrowUp: -1, ArrowDown: 1, PageUp: -LINES_PER_PAGE, PageDown: LINES_PER_PAGE };
    const step = { ...steps, Home: -Infinity, End: Infinity }[event.key];
    if (event.target !== current || !step) return;
    event.preventDefault();
    makeCurrent(links[Math.min(Math.max(links.indexOf(current) + step, 0), links.length - 1)]);
    current.focus();
  };

  const linked = elementAt(location.hash)?.firstChild;
  makeCurrent(links.includes(linked) ? linked : links[0]);
}
