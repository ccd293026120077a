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
    "content/courses/gpu/grid.md": "# Grids\nA block has threads. Choose the size of a block, as each block costs.",
    "content/courses/gpu/null.md": "# Null\nA void pointer is slow. The optimiser was running.",
    "content/courses/gpu/echo.md": "# Echo\nLeft, right. Halves swap. Tiles swap. Halves, tiles, left, right.",
    "content/courses/gpu/quote.md": `# Quote
## Jumbled\nRight tiles swap with the left halves, and left tiles swap.
## Verbatim\n${"Padding. ".repeat(20)} Halves left, swap tiles right. ${"Padding. ".repeat(20)}
Then the left tiles swap with the right halves.`,
    "content/courses/gpu/read.md": "# Read\nSee The Art of Many Small Cores.",
    "content/reading.bib": `@book{art, title={The Art of Many Small Cores: A Primer}, year=2020}
      @book{bd, title={Big Data}, year=2020}
      @online{x1, title={First}, year=2021, eprint={2101.01234v2}, archiveprefix={arXiv}}
      @online{x2, title={Second}, year=2021, url={https://arxiv.org/abs/2101.05678}}
      @online{x3, title={Third}, year=1999, eprint={hep-th/9901001}}`,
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

  test("the forms of a word have one stem, and other words another", async ({ page }) => {
    const families = [
      "allocate allocated allocating allocation allocator",
      "optimise optimized optimisations optimizer optimal",
      "copy copies copied copying",
      "run runs running",
      "add added adding",
      "use uses used using",
      "generate generation",
      "general generally",
      "new",
      "news",
    ].map((family) => family.split(" "));
    await page.goto(site.url);
    const stemsOf = async ([root, families]) => {
      const { stem } = await import(`${root}theme/search-stem.js`);
      return families.flatMap((family) => [...new Set(family.map(stem))]).join(" ");
    };
    expect(await page.evaluate(stemsOf, [site.url, families])).toBe(
      "alloc optim copi run add use generat general new news",
    );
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
    "words by their stems": { "null/": ["optimization", "optimise", "optimizing"], "words/": ["dependent", "caching"] },
    "the lesson that lacks a question's rarest word": { "grid/": ["how big should a block be", "what is a big block of threads"] },
    "the passage with an exact phrase": {
      "quote/#verbatim": ["left tiles swap with the right halves", '"tiles swap with the right halves"'],
      "quote/#jumbled": ["right tiles swap with the left halves"],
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

  test("a page that has only some of the words ranks lower, and is not dropped", async ({ page }) => {
    const results = await (await searcher(page, site))("big data occupancy");
    expect(results.map(({ title }) => title)).toEqual(expect.arrayContaining(["Body", "Heading"]));
    expect(results[0].title).toBe("Big Data");
  });

  test("a record's title finds it before a lesson that quotes it", async ({ page }) => {
    const results = await (await searcher(page, site))("the art of many small cores");
    expect(addresses(results).slice(0, 2)).toEqual(["records/art/", "courses/gpu/read/"]);
  });

  test("it finds a record by its arXiv number, in any version", async ({ page }) => {
    const search = await searcher(page, site);
    const records = {
      x1: ["2101.01234", "arXiv:2101.01234v1", "https://arxiv.org/abs/2101.01234v2"],
      x2: ["2101.05678", "2101.05678v3"],
      x3: ["hep-th/9901001", "hep-th/9901001v2"],
    };
    for (const [key, queries] of Object.entries(records)) {
      for (const query of queries) expect(addresses(await search(query))[0], query).toBe(`records/${key}/`);
    }
  });

  test("the excerpt is that of the phrase", async ({ page }) => {
    const [result] = await (await searcher(page, site))("left tiles swap with the right halves");
    expect(marks(result)).toEqual(["left", "tiles", "swap", "right", "halves"]);
    expect(new URL(result.markedUrl).searchParams.get("at")).toBe("left tiles swap with the");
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
      // Right words, one letter from "void" and "slow".
      "avoid",
      "avoided",
      "blow",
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

  function deploy(files) {
    const folder = path.dirname(site.output);
    write(folder, files);
    execFileSync(COURSEBOOK, ["build", folder, "--output", site.output], { stdio: "pipe" });
  }

  test("an open page takes up the new index, and never joins old terms to new texts", async ({ page }) => {
    const search = await searcher(page, site);
    expect(await search("zoo")).toEqual([]);
    deploy({ "content/courses/a/one.md": "A zebra." });
    expect(await search("antelope")).toEqual([]);
    expect(addresses(await search("zebra"))).toEqual(["courses/a/one/"]);
  });

  test("a server that still has a file of the old build gives no wrong result", async ({ page }) => {
    deploy({ "content/courses/a/one.md": "A camel." });
    const folder = path.join(site.output, "search/texts");
    const stale = fs.readFileSync(path.join(folder, fs.readdirSync(folder)[0]));
    deploy({ "content/courses/a/one.md": "A llama." });
    await page.route("**/search/texts/*", (route) => route.fulfill({ body: stale }));
    const search = await searcher(page, site);
    await expect(search("llama")).rejects.toThrow("of another build");
    await page.unroute("**/search/texts/*");
    expect(marks((await search("llama"))[0])).toEqual(["llama"]);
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
