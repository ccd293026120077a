// The one script that pages name. Every page can be read without it.
// What most lessons need is imported here. Any other feature is loaded with `import()` where it is used.
import { all, elementAt } from "./dom.js";
import { addCopyButton, addDownloadLink } from "./listings.js";
import searchBox from "./search-box.js";
import { addTabs, showTab } from "./tabs.js";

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
  link.closest("div").scrollTop = link.offsetTop - innerHeight / 2;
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

/** Opens the tabs and folds around the element that the page's address names. */
function revealTarget() {
  const target = elementAt(location.hash);
  for (let box = target; box; box = box.parentElement) {
    if (box.matches("details")) box.open = true;
    if (box.matches(".tab[hidden]")) showTab(box);
  }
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

function openAllFolds() {
  for (const fold of all("main details")) fold.open = true;
}

/** @param {HTMLFormElement} form */
async function loadFilters(form) {
  const { default: filters } = await import("./filters.js");
  filters(form);
}

/** @param {HTMLElement} place */
async function loadViewer(place) {
  const { default: viewer } = await import("./viewer.js");
  viewer(place);
}

/** @param {HTMLButtonElement} button */
function addPresenter(button) {
  async function start(number) {
    const { default: present } = await import("./present.js");
    present(number);
  }

  function followAddress() {
    const number = location.hash.match(/^#slide-(\d+)$/)?.[1];
    if (number && !elementAt(location.hash)) start(number);
  }

  button.onclick = () => start(1);
  addEventListener("hashchange", followAddress);
  followAddress();
}

all("button.switch").forEach(addThemeSwitch);
all("form.search").forEach(searchBox);
all("form.filters").forEach(loadFilters);
all(".viewer").forEach(loadViewer);
all("button.present").forEach(addPresenter);
all(".tabs").forEach(addTabs);
all(".listing:not(.output):has(> pre)").forEach(addCopyButton);
all("figcaption > button[data-download]").forEach(addDownloadLink);
all("#Outline").forEach(followReading);
all("#Sidebar [aria-current]").forEach(centreInSidebar);
makeFocusableOnOverflow(all(".scroll, .formula, .prose :is(pre, table):not([tabindex])"));

revealTarget();
addEventListener("hashchange", revealTarget);
addEventListener("click", followLinkWithinPage);
addEventListener("beforeprint", openAllFolds);
