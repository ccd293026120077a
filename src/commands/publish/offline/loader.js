// Lets the theme's modules and its search run from `file://`. The build appends a call of
// `mapModules`.

const ROOT = new URL("..", document.currentScript.src);

/** A string that holds a relative path to a script. */
const SPECIFIER = /(["'])(\.\.?\/[^"'\n]*\.m?js)\1/g;

/**
 * Maps the address of each module to a `data:` address with its source, which a browser does load.
 * @param {Record<string, string>} sources By their paths from the site's root.
 */
// eslint-disable-next-line no-unused-vars
function mapModules(sources) {
  const imports = {};
  for (const [path, source] of Object.entries(sources)) {
    const url = new URL(path, ROOT);
    // Nothing is relative to a `data:` address.
    const placed = source
      .replace(SPECIFIER, (_, quote, specifier) => JSON.stringify(new URL(specifier, url)))
      .replaceAll("import.meta.url", () => JSON.stringify(url));
    imports[url] = `data:text/javascript;charset=utf-8,${encodeURIComponent(placed)}`;
  }
  const map = document.createElement("script");
  map.type = "importmap";
  map.textContent = JSON.stringify({ imports });
  document.currentScript.after(map);
}

/**
 * Each file of the search index is a script that leaves its text on its own element.
 * @param {string} url
 * @returns {Promise<Response>}
 */
function fetchByScript(url) {
  const script = document.createElement("script");
  script.src = url.replace(/\?|$/, ".js$&");
  const loaded = new Promise((resolve) => {
    script.onload = () => resolve(new Response(script.dataset.text));
    script.onerror = () => resolve(new Response(null, { status: 404 }));
  });
  document.head.append(script);
  return loaded.finally(() => script.remove());
}

const fetchFromNetwork = window.fetch;
window.fetch = (resource, options) => {
  const url = String(resource);
  return url.startsWith(`${ROOT}search/`) ? fetchByScript(url) : fetchFromNetwork(resource, options);
};
