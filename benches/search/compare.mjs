// Runs the look-ups through Coursebook's search and Pagefind's, on one built site. See docs/measurements.md.
//
//     node --experimental-default-type=module benches/search/compare.mjs SITE/public SET

import { readFile } from "node:fs/promises";
import { enginesFor } from "./engines.mjs";

const [folder, set = "first"] = process.argv.slice(2);
const engines = await enginesFor(folder);

const lines = (await readFile(new URL("lookups.tsv", import.meta.url), "utf8")).split("\n");
const [places, totals] = [{}, {}];
for (const [, sort, query, wanted] of lines.map((line) => line.split("\t")).filter(([name]) => name === set)) {
  const total = (totals[sort] ??= { lookups: 0, coursebook: 0, pagefind: 0 });
  total.lookups++;
  for (const [name, search] of Object.entries(engines)) {
    const place = (await search(query)).findIndex((address) => new RegExp(wanted).test(address)) + 1;
    (places[query] ??= {})[name] = place || null;
    total[name] += Number(place > 0);
  }
}
console.table(places);
console.table(totals);
