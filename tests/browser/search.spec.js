// What queries find, through the theme's search.js and a real index.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { COURSEBOOK, REPOSITORY, expect, serve, test, write } from "./support.js";

/** Opens a site, and gives a function that searches it. Each result gets its `address` below the site's root. */
async function searcher(page, site) {
  await page.goto(site.url);
  return (query, limit = 10) =>
    page.evaluate(
      async ([root, query, limit]) => {
        const { search } = await import(`${root}theme/search.js`);
        const { results } = await search(query, { root: new URL(root), limit });
        return results.map((result) => ({ ...result, address: decodeURIComponent(result.url.slice(root.length)) }));
      },
      [site.url, query, limit],
    );
}

const addresses = (results) => results.map(({ address }) => address);
const marks = ({ excerpt }) => excerpt.filter(({ marked }) => marked).map(({ text }) => text);
const fence = (code) => `\`\`\`cuda\n${code}\n\`\`\`\n`;

test.describe("a small archive", () => {
  const site = serve({
    "content/courses/gpu/index.md": "---\ntitle: Accelerators\nrecords: run\n---\n",
    "content/courses/gpu/copy.md": `# Copying\nFirst.\n## In a queue\n${fence("cudaMemcpyAsync(a, b, n);")}`,
    "content/courses/gpu/sum.md": `# Sums\n${fence("i = a.x+threadIdx.x;\n__syncthreads();\ncub::BlockReduce<int> r;")}`,
    "content/courses/gpu/words.md":
      "# Words\nOne dependency, two caches, a coalescing kernel in C++ and <b>x</b> &lt;i&gt;.",
    "content/courses/gpu/chinese.md": "# 归约\n开始。\n## 优化方法\n我们使用共享内存来加速。",
    "content/courses/gpu/body.md": `# Body\n${"Occupancy. ".repeat(60)}`,
    "content/courses/gpu/heading.md": "# Heading\nText.\n## What limits occupancy on a device\nText.",
    "content/courses/gpu/title.md": "# A long title with occupancy in it\nText.",
    "content/courses/gpu/apart.md": "# Apart\n## One\nPinned.\n## Two\nBuffer.",
    "content/courses/gpu/near.md": "# Near\n## One\nText.\n## Two\nA pinned buffer.",
    "content/courses/gpu/slip.md": "# Slip\nA bufer.",
    "content/courses/gpu/thai.md": "# บทนำ\nเราใช้หน่วยความจำร่วมเพื่อเพิ่มความเร็ว",
    "content/courses/gpu/tuning.md": "# Tuning\nText.\n## Why is this launch slow?\nText.",
    "content/courses/gpu/diary.md": `# Diary\n${"My launch is my own, and slow is why I wait. ".repeat(9)}`,
    "content/courses/gpu/unified.md": "# Paging\nUnified addresses.",
    "content/courses/gpu/swap.md": "# Swap\nWe tranpose it.",
    ...Object.fromEntries([1, 2, 3, 4].map((n) => [`content/courses/school/2023/${n}.md`, "United, we transpose."])),
    "content/courses/gpu/code/long.cu": `${"int filler = 0;\n".repeat(300)}float needle_value;\n`,
    "content/courses/school/2021/halo.md": "# Halo exchange\nA halo, and a halo again, is exchanged.",
    "content/courses/school/2023/halo.md": "# Halo exchange\nIt is exchanged.",
    "content/runs.bib": '@misc{run, type={course}, title={Accelerators}, author={M{\\"u}ller, J{\\o}rn}, year=2022}',
  });

  test("the query is tokenised as the index is", async ({ page }) => {
    const cases = JSON.parse(fs.readFileSync(path.join(REPOSITORY, "tests/search-terms.json"), "utf8"));
    await page.goto(site.url);
    const tokenise = async ([root, texts]) => {
      const { words, terms } = await import(`${root}theme/search.js`);
      return texts.map((text) => [text, [...words(text)].flatMap(({ word }) => terms(word)).join(" ")]);
    };
    expect(Object.fromEntries(await page.evaluate(tokenise, [site.url, Object.keys(cases)]))).toEqual(cases);
  });

  const finds = {
    "names whole and by their parts": {
      "copy/#in-a-queue": ["cudaMemcpyAsync", "memcpy", "MemcpyAsync", "CUDAMEMCPYASYNC()", "cuda_memcpy_async"],
      "sum/": ["__syncthreads", "syncthreads", "cub::BlockReduce", "threadIdx", "threadIdx.x"],
    },
    "prefixes, plurals and other endings": {
      "copy/#in-a-queue": ["cudaMemc"],
      "words/": ["depend", "dependencies", "cache", "kernels", "coalesced", "c++", "what is a kernel"],
    },
    "a word with a typo anywhere": { "words/": ["kernal", "kenrel", "krnel", "kerrnel", "cernel", "ekrnel", "kerneo"] },
    "a word with a typo that another page has too": { "near/#two": ["pinned bufer"] },
    Chinese: { "chinese/#优化方法": ["共享内存", "内存", "享", "速", "使用共享内存加速"] },
    Thai: { "thai/": ["หน่วยความจำ", "ความเร็ว", "จำ"] },
    "the heading that a question asks for": {
      "tuning/#why-is-this-launch-slow": ["why is my launch slow", "how can I fix a slow launch in the queue"],
    },
    "the spelling that suits the other words": { "unified/": ["unifed addresses"] },
    "the line of a source file": { "code/long.cu.html#L301": ["needle"] },
    "the section where the words are together": { "near/#two": ["pinned buffer", "pinned buffer zzyzx"] },
  };
  for (const [name, cases] of Object.entries(finds)) {
    test(`it finds ${name}`, async ({ page }) => {
      const search = await searcher(page, site);
      for (const [address, queries] of Object.entries(cases)) {
        for (const query of queries) {
          const [first] = (await search(query)).filter(({ kind }) => kind !== "api");
          expect(first?.address, query).toBe(`courses/gpu/${address}`);
        }
      }
    });
  }

  test("it finds people whatever the accents, then their courses and records", async ({ page }) => {
    const search = await searcher(page, site);
    for (const query of ["Jørn Müller", "jorn muller", "Mueller"]) {
      expect(
        (await search(query)).map(({ kind }) => kind),
        query,
      ).toEqual(["person", "course", "record"]);
    }
  });

  test("it finds nothing for what is not there", async ({ page }) => {
    const search = await searcher(page, site);
    const absent = [
      "",
      " ",
      "*",
      "(",
      "___",
      "zzyzx",
      "what is zzyzx",
      "cudaMemcpyZzyzx",
      "__proto__",
      "x".repeat(500),
    ];
    for (const query of absent) expect(await search(query), query).toEqual([]);
  });

  test("it says what it searched for, and keeps to a course", async ({ page }) => {
    await page.goto(site.url);
    const ask = (query, course) =>
      page.evaluate(
        async ([root, query, course]) => (await import(`${root}theme/search.js`)).search(query, { root, course }),
        [site.url, query, course],
      );
    expect(await ask("transpose")).toMatchObject({ total: 4, searched: null });
    expect(await ask("tranpose")).toMatchObject({ total: 5, searched: "transpose" });
    expect(await ask("the kernal zzyzx")).toMatchObject({ total: 1, searched: "the kernel" });
    expect(await ask("tranpose", "gpu")).toMatchObject({ total: 1 });
    expect(await ask("tranpose", "gone")).toMatchObject({ total: 0 });
  });

  test("titles rank above headings, and headings above text", async ({ page }) => {
    const results = await (await searcher(page, site))("occupancy");
    expect(results.map(({ address }) => address.split("/")[2])).toEqual(["title", "heading", "body"]);
  });

  test("the newest edition stands for one that matches better", async ({ page }) => {
    const results = await (await searcher(page, site))("halo");
    expect(addresses(results)).toEqual(["courses/school/2023/halo/"]);
  });

  test("a result has its course, year, section and marked excerpt", async ({ page }) => {
    const search = await searcher(page, site);
    const [lesson] = await search("memcpy");
    expect(lesson).toMatchObject({ title: "Copying", section: "In a queue", course: "Accelerators", year: 2022 });
    expect(lesson.excerpt).toEqual([
      { text: "cudaMemcpyAsync", marked: true },
      { text: "(a, b, n);", marked: false },
    ]);
    expect(marks((await search("共享内存"))[0])).toEqual(["共享内存"]);
    expect(marks((await search("cache kernal"))[0])).toEqual(["caches", "kernel"]);
  });
});

test.describe("a site that is deployed anew", () => {
  const site = serve({ "content/courses/a/one.md": "An antelope." });

  test("an open page takes up the new index", async ({ page, faults }) => {
    const search = await searcher(page, site);
    expect(await search("zoo")).toEqual([]);
    const folder = path.dirname(site.output);
    write(folder, { "content/courses/a/first.md": "A zebra." });
    execFileSync(COURSEBOOK, ["build", folder, "--output", site.output], { stdio: "pipe" });
    expect(addresses(await search("antelope"))).toEqual(["courses/a/one/"]);
    expect(addresses(await search("zebra"))).toEqual(["courses/a/first/"]);
    expect(faults.splice(0)).toEqual([expect.stringContaining("404")]);
  });
});

test.describe("an archive of a thousand lessons", () => {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  // A few words are everywhere and most are rare, as in prose.
  const word = (rank = Math.floor(20000 ** random())) =>
    ["kernel", "memory"][rank - 1] ?? `${(rank * 7919).toString(36)}ing`;
  const section = () => `## ${word()}\n${Array.from({ length: 200 }, () => word()).join(" ")}\n`;
  const lesson = (_, nth) => [`content/courses/c${nth % 100}/${nth}.md`, Array.from({ length: 4 }, section).join("")];
  const site = serve(Object.fromEntries(Array.from({ length: 1000 }, lesson)));

  for (const query of ["kernel", "kernal memory", "me"]) {
    test(`a first search for "${query}" fetches at most 300 KB, and nothing before`, async ({ page }) => {
      const sizes = [];
      page.on("response", (reply) => /\/search(\/|\.js)/.test(reply.url()) && sizes.push(reply.body()));
      const search = await searcher(page, site);
      await page.waitForLoadState("networkidle");
      expect(sizes).toEqual([]);
      expect(await search(query, 20)).toHaveLength(20);
      expect(Buffer.concat(await Promise.all(sizes)).length).toBeLessThan(300_000);
    });
  }
});
