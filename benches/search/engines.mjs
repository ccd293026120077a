// Coursebook's search and Pagefind's, on one built site on disk.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";

export const TOP = 3;

/**
 * For each engine, a function from a query to the addresses of its first pages, from the site's root.
 * Pagefind is among them if it has indexed the site.
 */
export async function enginesFor(folder) {
  const root = pathToFileURL(`${folder}/`);
  globalThis.fetch = async (url) => new Response(await readFile(new URL(url, root)));
  const addressOf = ({ url }) => decodeURIComponent(url.replace(root, "/").split("#")[0]);
  const engines = {};

  const coursebook = await import(new URL("theme/search.js", root));
  engines.coursebook = async (query) => {
    const { results } = await coursebook.search(query, { root, limit: TOP });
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
