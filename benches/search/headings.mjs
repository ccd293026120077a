// Makes look-ups by rule from the headings of a built site's lessons, and counts how often each engine has the lesson
// among its first three results. See docs/measurements.md.
//
//     node --experimental-default-type=module benches/search/headings.mjs SITE/public [--misses]

import { readFileSync, readdirSync } from "node:fs";
import { enginesFor } from "./engines.mjs";

const HEADINGS_PER_COURSE = 50;
const QUESTIONS = [
  "what is _",
  "how do I use _",
  "how does _ work",
  "why do we need _",
  "can you explain _ to me",
  "where can I learn more about _",
  "what should I know about _",
];
const TYPOS = [
  (word, at) => word.slice(0, at) + word.slice(at + 1),
  (word, at) => word.slice(0, at) + word[at] + word.slice(at),
  (word, at) => word.slice(0, at) + word[at + 1] + word[at] + word.slice(at + 2),
  (word, at) => word.slice(0, at) + (word[at] === "e" ? "a" : "e") + word.slice(at + 1),
];

let seed = 1;
const randomBelow = (limit) => (seed = (seed * 48271) % 2147483647) % limit;

/** For each heading of two to eight words, its course and all pages that have it as a heading or as their title. */
function headingsOf(folder) {
  const headings = new Map();
  const pages = readdirSync(folder, { recursive: true }).filter((path) => /^courses\/.*index\.html$/.test(path));
  for (const path of pages.sort()) {
    const html = readFileSync(`${folder}/${path}`, "utf8");
    const isLesson = /rel="(next|prev)"/.test(html);
    for (const [, level, markup] of html.matchAll(/<h([1-6])\b[^>]*>(.*?)<\/h\1>/gs)) {
      const words = markup.replace(/<[^>]*>|&\w+;|&#\w+;/g, " ").match(/[\p{L}\p{N}_]+/gu) ?? [];
      const text = words.join(" ").toLowerCase();
      if (!headings.has(text)) headings.set(text, { text, addresses: [] });
      const heading = headings.get(text);
      heading.addresses.push(`/${path.replace(/index\.html$/, "")}`);
      const isAuthors = markup.includes('class="anchor"') && ["2", "3"].includes(level);
      if (isLesson && isAuthors && words.length >= 2 && words.length <= 8) heading.course ??= path.split("/")[1];
    }
  }
  return [...headings.values()].filter(({ course, text }) => course && /[a-z]{5}/.test(text));
}

function sample(headings) {
  const chosen = [];
  for (const course of new Set(headings.map((heading) => heading.course))) {
    const left = headings.filter((heading) => heading.course === course);
    for (let count = Math.min(HEADINGS_PER_COURSE, left.length); count > 0; count--) {
      chosen.push(...left.splice(randomBelow(left.length), 1));
    }
  }
  return chosen;
}

/** In any word of five letters or more, at any place. */
function withTypo(text) {
  const words = [...text.matchAll(/[a-z]{5,}/g)];
  const { 0: word, index } = words[randomBelow(words.length)];
  const slip = TYPOS[randomBelow(TYPOS.length)](word, randomBelow(word.length - 1));
  return slip === word ? withTypo(text) : text.slice(0, index) + slip + text.slice(index + word.length);
}

const [folder, option] = process.argv.slice(2);
const engines = await enginesFor(folder);
const totals = {};
for (const { text, addresses } of sample(headingsOf(folder))) {
  const question = QUESTIONS[randomBelow(QUESTIONS.length)].replace("_", text);
  for (const [sort, query] of Object.entries({ heading: text, question, typo: withTypo(text) })) {
    const total = (totals[sort] ??= { lookups: 0, coursebook: 0, pagefind: 0, "only pagefind": 0 });
    const found = {};
    for (const [name, search] of Object.entries(engines)) {
      found[name] = (await search(query)).some((address) => addresses.includes(address));
      total[name] += Number(found[name]);
    }
    total.lookups++;
    total["only pagefind"] += Number(found.pagefind && !found.coursebook);
    if (option === "--misses" && !found.coursebook) console.log(query, addresses[0], await engines.coursebook(query));
  }
}
console.table(totals);
