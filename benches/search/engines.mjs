// Coursebook's search and Pagefind's, on one built site on disk.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";

export const TOP = 3;

/** The site's own `search`, which now reads from the disk, and the `root` to give it. */
export async function openSite(folder) {
  const root = pathToFileURL(`${folder}/`);
  globalThis.fetch = async (url) => new Response(await readFile(new URL(url, root)));
  const { search } = await import(new URL("theme/search.js", root));
  return { search, root };
}

/**
 * For each engine, a function from a query to the addresses of its first pages, from the site's root.
 * Pagefind is among them if it has indexed the site.
 */
export async function enginesFor(folder) {
  const { search, root } = await openSite(folder);
  const addressOf = ({ url }) => decodeURIComponent(url.replace(root, "/").split("#")[0]);
  const engines = {};

  engines.coursebook = async (query) => {
    const { results } = await search(query, { root, limit: TOP });
    return results.map(addressOf);
  };

  if (existsSync(new URL("pagefind", root))) {
    const pagefind = await import(new URL("pagefind/pagefind.js", root));
    await pagefind.options({ basePath: `${root}pagefind/`, baseUrl: "/" });
    engines.pagefind = async (query) => {
      const { results } = await pagefind.search(query);
      return (await Promise.all(results.slice(0, TOP).map((result) => result.data()))).map(addressOf);
    };
  }
  return engines;
}
