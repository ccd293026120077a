// Quotes runs of words from a built site's lessons, and counts how often the first result's excerpt has the quotation.
// See docs/measurements.md.
//
//     node --experimental-default-type=module benches/search/phrases.mjs SITE/public [--misses]

import { readFileSync, readdirSync } from "node:fs";
import { openSite } from "./engines.mjs";

const LOOKUPS = 200;
const LENGTHS = [4, 6, 8];

let seed = 1;
const randomBelow = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const pick = (list) => list[randomBelow(list.length)];
const plain = (text) => (text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? []).join(" ");

/** For each lesson, its runs of twelve words or more that have no markup or punctuation in them. */
function clausesOf(folder) {
  const pages = readdirSync(folder, { recursive: true }).filter((path) => /^courses\/.*index\.html$/.test(path));
  const texts = pages.sort().map((path) => readFileSync(`${folder}/${path}`, "utf8"));
  const lessons = texts.filter((html) => /rel="(next|prev)"/.test(html));
  const clauses = lessons.map((html) => {
    const paragraphs = html.slice(html.indexOf("<main")).match(/<p>[^<]*/g) ?? [];
    return paragraphs.flatMap((paragraph) => paragraph.slice(3).match(/\b([A-Za-z]+\s+){12,}/g) ?? []);
  });
  return clauses.filter((ofLesson) => ofLesson.length > 0);
}

const [folder, option] = process.argv.slice(2);
const { search, root } = await openSite(folder);
const lessons = clausesOf(folder);
const totals = {};
for (const length of LENGTHS) {
  const total = (totals[`${length} words`] = { lookups: LOOKUPS, first: 0, "first three": 0 });
  for (let count = 0; count < LOOKUPS; count++) {
    const words = plain(pick(pick(lessons))).split(" ");
    const start = randomBelow(words.length - length + 1);
    const phrase = words.slice(start, start + length).join(" ");
    const { results } = await search(phrase, { root, limit: 3 });
    const quotes = ({ section, excerpt }) => plain(`${section} ${excerpt.map(({ text }) => text).join("")}`);
    const place = results.findIndex((result) => quotes(result).includes(phrase));
    total.first += Number(place === 0);
    total["first three"] += Number(place >= 0);
    if (option === "--misses" && place !== 0) console.log(phrase, "|", results[0] && quotes(results[0]));
  }
}
console.table(totals);
