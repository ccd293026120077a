// Completes the command that fetches a course's exercises, on a site that was built without its own address.

/** @param {HTMLElement} address It holds the link from this page. */
export default function bundle(address) {
  address.textContent = new URL(address.textContent, location.href).href.replaceAll("'", "%27");
}
