// Coursebook's search and Pagefind's, on one built site on disk.
import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";

export const TOP = 3;

/** For each engine, a function from a query to the addresses of its first pages, from the site's root. */
export async function enginesFor(folder) {
  const root = pathToFileURL(`${folder}/`);
  globalThis.fetch = async (url) => new Response(await readFile(new URL(url, root)));
  const coursebook = await import(new URL("theme/search.js", root));
  const pagefind = await import(new URL("pagefind/pagefind.js", root));
  await pagefind.options({ basePath: `${root}pagefind/`, baseUrl: "/" });
  const addressOf = ({ url }) => decodeURIComponent(url.replace(root, "/").split("#")[0]);
  return {
    async coursebook(query) {
      const { results } = await coursebook.search(query, { root, limit: TOP });
      return results.map(addressOf);
    },
    async pagefind(query) {
      const { results } = await pagefind.search(query);
      return (await Promise.all(results.slice(0, TOP).map((result) => result.data()))).map(addressOf);
    },
  };
}
