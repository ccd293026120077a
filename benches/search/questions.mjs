// Asks learners' questions, and counts how often an answering lesson is among the first three results. FOLDER holds
// the built sites, each under its name. See docs/measurements.md.
//
//     node --experimental-default-type=module benches/search/questions.mjs FOLDER tuning|held-out|later [--misses]

import { readFile } from "node:fs/promises";
import { enginesFor } from "./engines.mjs";

const SETS = {
  tuning: { file: "questions.tsv", takes: (_, index) => index % 2 === 0 },
  "held-out": { file: "questions.tsv", takes: (_, index) => index % 2 === 1 },
  later: { file: "later-questions.tsv", takes: () => true },
};

const [folder, name, option] = process.argv.slice(2);
const set = SETS[name];
if (!set) throw new Error(`name a set: ${Object.keys(SETS).join(", ")}`);

const table = await readFile(new URL(set.file, import.meta.url), "utf8");
const lines = table.split("\n").filter((line) => line && !line.startsWith("#"));
const totals = {};
for (const line of lines.filter(set.takes)) {
  const [site, question, wanted] = line.split("\t");
  // A source file's address ends in its own extension and `.html`, and it is no lesson.
  const answers = (address) => new RegExp(wanted).test(address) && /(\/|\.pdf\.html|\.pptx\.html)$/.test(address);
  for (const [name, search] of Object.entries(await enginesFor(`${folder}/${site}`))) {
    const total = (totals[name] ??= { questions: 0, first: 0, "first three": 0 });
    const addresses = await search(question);
    const place = addresses.findIndex(answers);
    total.questions++;
    total.first += Number(place === 0);
    total["first three"] += Number(place >= 0);
    if (option === "--misses" && name === "coursebook" && place < 0) console.log(question, addresses);
  }
}
console.table(totals);
