// What the reader has read, and the path that she is on. It stays in her browser.

/**
 * @typedef {{ place: string, title: string }} Stop A page, by its address from the site's root.
 * @typedef {object} Memory
 * @property {string[]} read
 * @property {Record<string, Stop>} resume For each course, where to go on.
 * @property {Stop} [latest] The same for the whole site.
 * @property {Stop & { stops: Stop[] }} [path]
 */

const ROOT = new URL("..", import.meta.url);
/** Several sites may share a host. */
const KEY = `coursebook:${ROOT.pathname}`;

/** @returns {Memory} */
export function recall() {
  const blank = { read: [], resume: {} };
  try {
    return { ...blank, ...JSON.parse(localStorage[KEY]) };
  } catch {
    return blank;
  }
}

/** @param {(memory: Memory) => Partial<Memory>} change */
export function remember(change) {
  const memory = recall();
  try {
    localStorage[KEY] = JSON.stringify({ ...memory, ...change(memory) });
  } catch {
    // Without storage nothing is remembered.
  }
}

export function forget() {
  localStorage.removeItem(KEY);
}

/** @param {HTMLAnchorElement | Location} link */
export function placeOf(link) {
  return link.pathname.slice(ROOT.pathname.length);
}

/** @param {Stop} stop */
export function hrefOf(stop) {
  return ROOT + stop.place;
}
