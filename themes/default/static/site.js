// The one script that pages name. Every page can be read without it.
// What most lessons need is imported here. Any other feature is loaded with `import()` where it is used.
import { all, element, elementAt } from "./dom.js";
import { addCopyButton, addDownloadLink, addUnfoldButton } from "./listings.js";
import { reveal } from "./reveal.js";
import searchBox from "./search-box.js";
import { addTabs } from "./tabs.js";

/** A heading nearer than this to the top of the window, in pixels, is that of the section being read. */
const READING_LINE = 120;

/** @param {HTMLButtonElement} button */
function addThemeSwitch(button) {
  const page = document.documentElement.dataset;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (page.theme ? page.theme === "dark" : system.matches);

  function showState() {
    button.ariaPressed = String(isDark());
  }

  button.onclick = () => {
    page.theme = isDark() ? "light" : "dark";
    showState();
    try {
      localStorage.coursebookTheme = page.theme;
    } catch {
      // Without storage the choice lasts for this page.
    }
  };
  system.onchange = showState;
  showState();
}

/**
 * Marks the section that is being read.
 * @param {HTMLElement} outline
 */
function followReading(outline) {
  const links = all("li a", outline);
  const headings = links.map((link) => elementAt(link.hash));
  // A heading in a hidden tab has no `offsetParent`.
  const isPassed = (heading) => heading?.offsetParent && heading.getBoundingClientRect().top < READING_LINE;
  addEventListener("scroll", () => {
    outline.querySelector("[aria-current]")?.removeAttribute("aria-current");
    links[headings.findLastIndex(isPassed)]?.setAttribute("aria-current", "location");
  });
}

/** @param {HTMLElement} link */
function centreInSidebar(link) {
  const sidebar = link.closest("div");
  const centre = () => (sidebar.scrollTop = link.offsetTop - innerHeight / 2);
  centre();
  // A drawer has no layout until it opens.
  sidebar.addEventListener("toggle", centre);
}

/**
 * Puts each box within reach of the keyboard once it scrolls sideways.
 * @param {HTMLElement[]} boxes
 */
function makeFocusableOnOverflow(boxes) {
  const observer = new ResizeObserver((changes) => {
    for (const { target } of changes) {
      if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
    }
  });
  for (const box of boxes) observer.observe(box);
}

/**
 * A formula cannot break across lines, so one that is wider than its line gets a box that scrolls.
 * @param {HTMLElement[]} formulas
 */
function boxWideFormulas(formulas) {
  const observer = new ResizeObserver(() => {
    const edges = document.querySelector("main").getBoundingClientRect();
    const sticksOut = ({ left, right, width }) => width > 0 && (left < edges.left - 1 || right > edges.right + 1);
    const wide = formulas.filter((math) => !math.closest(".formula") && sticksOut(math.getBoundingClientRect()));
    // The layout must not change while it is being observed.
    requestAnimationFrame(() => wide.filter((math) => !math.closest(".formula")).forEach(box));
  });

  function box(math) {
    const scroller = element("span", { className: "formula", tabIndex: 0 });
    math.replaceWith(scroller);
    scroller.append(math);
  }

  // The page for a window that narrows, and each formula for a tab that opens.
  if (formulas.length > 0) for (const watched of [document.body, ...formulas]) observer.observe(watched);
}

/** Opens the tabs and folds around the element that the page's address names. */
function revealTarget() {
  const target = elementAt(location.hash);
  reveal(target);
  if (target?.closest("details, .tab")) target.scrollIntoView();
}

/** @param {MouseEvent} event */
function followLinkWithinPage(event) {
  const link = event.target.closest("a[href^='#']");
  if (!link) return;
  link.closest(":popover-open")?.hidePopover();
  // A link to the current fragment fires no `hashchange`.
  if (link.hash === location.hash) revealTarget();
}

function openFoldsForPrinting() {
  const closed = all("main details:not([open])");
  const setOpen = (isOpen) => closed.forEach((fold) => (fold.open = isOpen));
  setOpen(true);
  addEventListener("afterprint", () => setOpen(false), { once: true });
}

/**
 * Another site's frame is fetched only once its link is clicked.
 * @param {HTMLAnchorElement} link
 */
function addFrameLoader(link) {
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const frame = link.nextElementSibling;
    frame.setAttribute(frame.matches("object") ? "data" : "src", link.href);
    frame.hidden = false;
    frame.focus();
    link.remove();
  };
}

/** @param {MouseEvent} event */
async function enlargePicture({ target }) {
  if (target.matches(".prose img:not(a *, summary *, .stage *)")) (await import("./zoom.js")).default(target);
}

/**
 * Loads a module if the page has any such element, and calls its default export on each.
 * @param {string} selector
 * @param {string} module
 */
async function loadFor(selector, module) {
  const elements = all(selector);
  if (elements.length > 0) elements.forEach((await import(module)).default);
}

all("button.switch").forEach(addThemeSwitch);
all("form.search").forEach(searchBox);
all(".tabs").forEach(addTabs);
all("a.embed:has(+ [hidden])").forEach(addFrameLoader);
all("button.print").forEach((button) => (button.onclick = () => print()));
all(".listing:not(.output):has(> pre)").forEach(addCopyButton);
all(".folded").forEach(addUnfoldButton);
all("figcaption > button[data-download]").forEach(addDownloadLink);
all("#Outline").forEach(followReading);
all("#Sidebar [aria-current]").forEach(centreInSidebar);
boxWideFormulas(all("main math:not(table *)"));
makeFocusableOnOverflow(all(".scroll, .formula, .prose :is(pre, table):not([tabindex])"));

loadFor("form.filters", "./filters.js");
loadFor(".bundle-address", "./bundle.js");
loadFor(".runs:has([data-until])", "./runs.js");
loadFor("button.present", "./deck.js");
loadFor("main:has(> .progress, > .steps, .lessons)", "./progress.js");
loadFor("main > .recording", "./transcript.js");
loadFor("main:has(.reference, .references, math[alttext])", "./references.js");
loadFor("code:has(> #L1)", "./lines.js");
loadFor("main:has(#API, .uses)", "./api-links.js");
if (new URLSearchParams(location.search).has("mark")) loadFor("main", "./search-landing.js");

revealTarget();
addEventListener("hashchange", revealTarget);
addEventListener("click", followLinkWithinPage);
addEventListener("click", enlargePicture);
addEventListener("beforeprint", openFoldsForPrinting);
