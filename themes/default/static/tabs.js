// Turns a group of titled panels into tabs, after the ARIA pattern. Without this script all panels show.
// Tabs of one name switch together, so a reader chooses Fortran once. The choice holds on other pages too.
import { all, element } from "./dom.js";

const STORAGE_KEY = "tabs";
const MAX_REMEMBERED = 20;

/** @type {((name: string) => boolean)[]} For each group, what shows its tab of a name, and tells whether it has one. */
const groups = [];

/**
 * @param {HTMLElement} group
 * @param {number} groupNumber Keeps the ids of a page's groups apart.
 */
export function addTabs(group, groupNumber) {
  const panels = all(":scope > .tab:has(> .tab-title)", group);
  const buttons = panels.map((panel, index) => buttonFor(panel, `${groupNumber}:${index}`));
  const names = buttons.map((button) => button.textContent.trim().toLowerCase());

  /** @param {number} chosen */
  function select(chosen) {
    for (const [index, button] of buttons.entries()) {
      const isChosen = index === chosen;
      panels[index].hidden = !isChosen;
      button.ariaSelected = String(isChosen);
      button.tabIndex = isChosen ? 0 : -1;
    }
  }

  /** @param {string} name */
  function selectNamed(name) {
    if (names.includes(name)) select(names.indexOf(name));
    return names.includes(name);
  }

  /** @param {number} index */
  function choose(index) {
    const top = group.getBoundingClientRect().top;
    for (const selectInGroup of groups) selectInGroup(names[index]);
    // Two tabs of this group may have one name.
    select(index);
    // The groups above may have changed their height.
    scrollBy({ top: group.getBoundingClientRect().top - top, behavior: "instant" });
    remember(names[index]);
  }

  for (const [index, button] of buttons.entries()) {
    const count = buttons.length;
    const targets = {
      ArrowLeft: (index + count - 1) % count,
      ArrowRight: (index + 1) % count,
      Home: 0,
      End: count - 1,
    };
    button.onclick = () => choose(index);
    button.onkeydown = (event) => {
      const next = targets[event.key];
      if (next === undefined) return;
      event.preventDefault();
      buttons[next].focus();
      choose(next);
    };
  }
  panels[0]?.before(element("div", { role: "tablist" }, ...buttons));
  groups.push(selectNamed);
  if (!remembered().some(selectNamed)) select(0);
}

/** @returns {string[]} The names that the reader has chosen, the latest first. */
function remembered() {
  try {
    return localStorage.getItem(STORAGE_KEY)?.split("\n") ?? [];
  } catch {
    // The browser's settings forbid storage.
    return [];
  }
}

/** @param {string} name */
function remember(name) {
  const names = [name, ...remembered().filter((other) => other !== name)];
  try {
    localStorage.setItem(STORAGE_KEY, names.slice(0, MAX_REMEMBERED).join("\n"));
  } catch {
    // The choice then holds for this page only.
  }
}

/** @param {HTMLElement} panel */
export function showTab(panel) {
  document.getElementById(panel.getAttribute("aria-labelledby")).click();
}

/**
 * Makes the button that takes the place of a panel's title, and ties the two together.
 * @param {HTMLElement} panel
 * @param {string} name Unique on the page.
 */
function buttonFor(panel, name) {
  const title = panel.querySelector(".tab-title");
  title.hidden = true;
  const button = element("button", { type: "button", role: "tab", id: `Tab:${name}` }, title.textContent);
  panel.id ||= `Panel:${name}`;
  panel.role = "tabpanel";
  panel.tabIndex = 0;
  panel.setAttribute("aria-labelledby", button.id);
  button.setAttribute("aria-controls", panel.id);
  return button;
}
