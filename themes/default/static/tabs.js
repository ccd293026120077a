// Turns a group of titled panels into tabs, after the ARIA pattern. Without this script all panels show.
import { all, element } from "./dom.js";

/**
 * @param {HTMLElement} group
 * @param {number} groupNumber Keeps the ids of a page's groups apart.
 */
export function addTabs(group, groupNumber) {
  const panels = all(":scope > .tab:has(> .tab-title)", group);
  const buttons = panels.map((panel, index) => buttonFor(panel, `${groupNumber}:${index}`));

  /** @param {number} chosen */
  function select(chosen) {
    for (const [index, button] of buttons.entries()) {
      const isChosen = index === chosen;
      panels[index].hidden = !isChosen;
      button.ariaSelected = String(isChosen);
      button.tabIndex = isChosen ? 0 : -1;
    }
  }

  for (const [index, button] of buttons.entries()) {
    const count = buttons.length;
    const targets = {
      ArrowLeft: (index + count - 1) % count,
      ArrowRight: (index + 1) % count,
      Home: 0,
      End: count - 1,
    };
    button.onclick = () => select(index);
    button.onkeydown = (event) => {
      const next = targets[event.key];
      if (next === undefined) return;
      event.preventDefault();
      buttons[next].focus();
      select(next);
    };
  }
  panels[0]?.before(element("div", { role: "tablist" }, ...buttons));
  select(0);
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
