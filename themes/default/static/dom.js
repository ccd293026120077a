// Small helpers for the other scripts.

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {HTMLElement[]}
 */
export function all(selector, within = document) {
  return [...within.querySelectorAll(selector)];
}

/**
 * Makes an element. A child that is a string stays text.
 * @param {string} name
 * @param {object} [properties]
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
export function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

/**
 * The element that an address's fragment names.
 * @param {string} hash With its `#`.
 * @returns {HTMLElement | null}
 */
export function elementAt(hash) {
  // A `%` that starts no escape stands for itself.
  const escaped = hash.slice(1).replace(/%(?![\da-f]{2})/gi, "%25");
  return document.getElementById(decodeURIComponent(escaped));
}
