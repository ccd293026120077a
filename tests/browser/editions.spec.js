// A course with editions: search, the switch between a lesson's versions, and the page of changes.
import { expect, expectAccessible, onDisk, serve, test } from "./support.js";

const basics = (launch) => `# Basics\n\nOn warps.\n\n## Launch\n\n${launch}\n\n## Memory\n\nIt is shared.`;
const FILES = {
  "content/courses/c/README.md": "# Kernels\n\nWelcome, newcomer.",
  "content/courses/c/basics.md": basics("Launch many threads on a stream."),
  "content/courses/c/graphs.md": "# Graphs\n\nCapture a stream.",
  "content/courses/c/add.cu": "int addend;\n",
  "content/courses/c/scale.cu": "int factor;\n",
  "content/courses/c@2024/README.md": "# Kernels\n\nWelcome, veteran.",
  "content/courses/c@2024/basics.md": basics("Launch few threads on Volta."),
  "content/courses/c@2024/textures.md": "# Textures\n\nBind a sampler.",
  "content/courses/c@2024/add.cu": "int addend;\n",
  "content/courses/c@2024/scale.cu": "// Deprecated\nint factor;\n",
  "content/courses/c@first run/intro.md": basics("Launch few threads on Volta, Kepler or a stream."),
  "content/courses/c@first run/textures.md": "# Textures\n\nBind a sampler.",
  "content/courses/c@first run/add.cu": "int addend;\n",
  "content/courses/school/index.md": "# School",
  "content/courses/school/2day-20230509/halo.md": "# Halo\n\nExchange borders with Cray.",
  "content/courses/school/2day-20230509/code/ring.c": "int neighbour;\n",
  "content/courses/school/2day-20240502/halo.md": "# Halo\n\nExchange borders.",
  "content/courses/school/2day-20240502/code/ring.c": "int neighbour;\n",
};
const site = serve(FILES);

/** Each result as its address below `courses/`, and its edition. */
async function found(page, query, course) {
  await page.goto(site.url);
  const { total, results } = await page.evaluate(
    async ([root, query, course]) => (await import(`${root}theme/search.js`)).search(query, { root, course }),
    [site.url, query, course],
  );
  expect(results).toHaveLength(total);
  return results.map(({ url, edition }) => [decodeURIComponent(url.slice(`${site.url}courses/`.length)), edition]);
}

test.describe("search", () => {
  const once = {
    "a lesson in its newest version": ["warps", "c/basics/", null],
    "a dropped lesson in the last edition that has it": ["sampler", "c@2024/textures/", "2024"],
    "the newest version that has a word": ["volta", "c@2024/basics/#launch", "2024"],
    "a version under another name": ["kepler", "c@first run/intro/#launch", "first run"],
    "the front page": ["welcome", "c/", null],
    "an edition's front page": ["veteran", "c@2024/", "2024"],
    "a lesson of dated folders": ["borders", "school/2day-20240502/halo/", "2day-20240502"],
    "an older lesson of dated folders": ["cray", "school/2day-20230509/halo/", "2day-20230509"],
    "a source file of dated folders": ["neighbour", "school/2day-20240502/code/ring.c.html#L1", "2day-20240502"],
    "a changed source file": ["factor", "c/scale.cu.html#L1", null],
  };
  for (const [name, [query, address, edition]] of Object.entries(once)) {
    test(`gives ${name}, once`, async ({ page }) => {
      expect(await found(page, query)).toEqual([[address, edition]]);
    });
  }

  test("gives the version that has all the words, once", async ({ page }) => {
    expect(await found(page, "volta stream")).toEqual([
      ["c@first run/intro/#launch", "first run"],
      ["c/graphs/", null],
    ]);
  });

  test("gives an unchanged source file once, and in each edition", async ({ page }) => {
    const address = expect.stringMatching(/\/add\.cu\.html#L1$/);
    expect(await found(page, "addend")).toEqual([[address, null]]);
    expect(await found(page, "addend", "c@2024/")).toEqual([[address, "2024"]]);
    expect(await found(page, "addend", "c@first run/")).toEqual([[address, "first run"]]);
  });

  test("narrowed to an edition, gives that edition's own pages and words", async ({ page }) => {
    expect(await found(page, "warps", "c@2024/")).toEqual([["c@2024/basics/", "2024"]]);
    expect(await found(page, "factor", "c@2024/")).toEqual([["c@2024/scale.cu.html#L2", "2024"]]);
    expect(await found(page, "stream", "c@first run/")).toEqual([["c@first run/intro/#launch", "first run"]]);
    expect(await found(page, "stream", "c@2024/")).toEqual([]);
    expect(await found(page, "volta", "c/")).toEqual([]);
    expect(await found(page, "borders", "school/2day-20230509/")).toEqual([
      ["school/2day-20230509/halo/", "2day-20230509"],
    ]);
  });

  test("narrowed to a course, spans its editions", async ({ page }) => {
    expect(await found(page, "volta", "c")).toEqual([["c@2024/basics/#launch", "2024"]]);
    expect(await found(page, "volta", "school")).toEqual([]);
  });

  test("offers the edition that is being read, and every edition on the search page", async ({ page }) => {
    const menu = page.getByLabel("Search in");
    const result = page.locator(".found li a");
    await page.goto(`${site.url}courses/c@2024/textures/`);
    await page.getByRole("searchbox").fill("warps");
    await expect(result.locator(".meta")).toHaveText("Lesson · Kernels");
    await expect(menu.locator("option")).toHaveText(["Whole site", "This course", "This edition"]);
    await menu.selectOption("This edition");
    await expect(result.locator(".meta")).toHaveText("Lesson · Kernels · 2024");

    await page.getByRole("searchbox").press("Enter");
    await expect(page.locator("main .found li .meta")).toHaveText("Lesson · Kernels · 2024");
    await expect(menu.locator("option")).toHaveText([
      ...["Whole site", "Kernels", "Kernels · c", "Kernels · 2024", "Kernels · first run"],
      ...["School", "School · 2day-20240502", "School · 2day-20230509"],
    ]);
    await menu.selectOption("Kernels · first run");
    await expect(result.locator(".meta")).toHaveText("Lesson · Kernels · first run");
    await expectAccessible(page);
    await result.click();
    await expect(page).toHaveURL(`${site.url}courses/c@first%20run/intro/`);
    await expect(page.locator("main mark")).toHaveText("warps");
  });

  test.describe("in the offline copy", () => {
    const copy = onDisk(FILES);

    test("is narrowed to an edition", async ({ page }) => {
      await page.goto(`${copy.url}courses/school/2day-20230509/halo/index.html`);
      await page.getByRole("searchbox").fill("borders");
      await expect(page.locator(".found li .meta")).toHaveText("Lesson · School · 2day-20240502");
      await page.getByLabel("Search in").selectOption("This edition");
      await expect(page.locator(".found li .meta")).toHaveText("Lesson · School · 2day-20230509");
    });
  });
});

test.describe("without scripts", () => {
  test.use({ javaScriptEnabled: false });

  test("the switch leads to an old version, whose notice leads back", async ({ page }) => {
    const notice = page.getByText("This page belongs to an earlier edition.");
    await page.goto(`${site.url}courses/c/basics/`);
    await expect(notice).toHaveCount(0);
    await page.getByText("Version: current").click();
    await expect(page.locator(".versions li")).toHaveText(["current", "2024", "first run"]);
    await page.locator(".versions").getByRole("link", { name: "first run" }).click();
    await expect(page.locator("main")).toContainText("Kepler");
    await expect(notice).toBeVisible();
    await page.getByRole("link", { name: "Go to the current version" }).click();
    await expect(page).toHaveURL(`${site.url}courses/c/basics/`);
  });

  test("the page of changes shows the words that went and came", async ({ page }) => {
    await page.goto(`${site.url}courses/c/basics/`);
    await page.locator(".versions > a").click();
    await expect(page).toHaveURL(`${site.url}courses/c/basics/changes.html`);
    await expect(page.locator(".prose del")).toContainText(["few", "Volta"]);
    await expect(page.locator(".prose ins")).toContainText(["many", "stream"]);
    await expect(page.locator(".prose")).not.toContainText("It is shared.");
  });
});

for (const address of ["c/", "c/basics/", "c@2024/", "c@2024/basics/", "c/basics/changes.html"]) {
  test(`${address} is accessible and fits the screen`, async ({ page }) => {
    await page.goto(`${site.url}courses/${address}`, { waitUntil: "networkidle" });
    await expectAccessible(page);
  });
}
