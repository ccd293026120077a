// Links between the API names in listings and their pages.
import { all, element } from "./dom.js";

/** @param {HTMLElement} main */
export default function linkApi(main) {
  all("#API + .names", main).forEach(linkNames);
  all("li:has(> .uses):not(:has(code)) a", main).forEach(aimAtUse);
}

/**
 * Links each name in the page's listings as its list of API names does. The list stays the way there for the keyboard.
 * @param {HTMLElement} list
 */
function linkNames(list) {
  const exact = new Map(all("a", list).map((link) => [link.textContent, link.href]));
  // Fortran has no letter case.
  const caseless = new Map([...exact].map(([name, href]) => [name.toLowerCase(), href]));
  for (const token of all(".listing :is(.g, .f, .p)")) {
    const href = exact.get(token.textContent) ?? caseless.get(nameIn(token.textContent));
    if (href) token.append(element("a", { href, tabIndex: -1 }, ...token.childNodes));
  }
}

/** @param {string} token A name, or the start of a directive such as `!$ACC  PARALLEL`. */
function nameIn(token) {
  return token
    .toLowerCase()
    .replace(/^(#\s*pragma\s+|[!c*]\$)/, "")
    .replace(/[\s\\]+/g, " ")
    .trim();
}

/**
 * Has a link from a name's page to a lesson's section go on to the name itself, which may lie in a tab or a fold.
 * @param {HTMLAnchorElement} link
 */
function aimAtUse(link) {
  const name = document.querySelector("h1").textContent;
  link.search = new URLSearchParams({ mark: name.toLowerCase(), at: name });
}
