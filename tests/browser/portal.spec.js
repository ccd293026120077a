// Years, people, learning paths, what the browser remembers, frames, pictures and the page of a whole course.
import { expect, expectAccessible, onDisk, serve, test } from "./support.js";

const lesson = (title) => `---\ntitle: ${title}\nduration: 30\n---\n${"Some words.\n\n".repeat(80)}`;
const FILES = {
  "site.yaml": "title: Schulungen des Höchstleistungsrechenzentrums",
  "content/a.bib": `
    @misc{a, title = {Basics}, type = {course}, author = {Example, Ada}, eventdate = {2024-04-24/2024-04-26}, participants = {30}}
    @misc{b, title = {Basics}, type = {course}, author = {Example, Ada}, eventdate = {2024-10-01}, pubstate = {cancelled}}
    @book{c, title = {Warps}, author = {Muster, Kim}, year = 2020}`,
  "content/years/2024.md": "A busy year.",
  "content/people/ada-example.md": "---\naffiliation: North Centre\norcid: 0000-0002-1825-0097\n---\nShe teaches.",
  "content/paths/first.md": "---\ntitle: First steps\nsteps: [basics/1.md, tuning]\n---\nFor you.",
  "content/courses/basics.yaml": "title: Basics\nfeatured: true",
  "content/courses/basics/1.md": lesson("Threads"),
  "content/courses/basics/2.md": lesson("Blocks"),
  "content/courses/basics/3.md": `# Media\n\n![A plot](plot.svg){width=100px}\n\n
<iframe src="https://video.example.org/1" title="A talk"></iframe>`,
  "content/courses/basics/plot.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="400" height="300"/>',
  "content/courses/tuning/1.md": lesson("Coalescing"),
};
const site = serve(FILES);
const copy = onDisk(FILES);
const german = serve({
  ...FILES,
  "site.yaml": "title: Schulungsarchiv am Zentrum\nlanguage: de",
  "themes/default/static/custom.css": ":root { --masthead: light-dark(#f3efe0, #d8e6f5) }",
});

const PAGES = {
  "./": "Lernpfade",
  "years/": "Teilnehmende nach Jahren",
  "years/2024/": "Im Lauf des Jahres",
  "people/": "Zitierte Personen",
  "people/ada-example/": "Abgesagt",
  "paths/": "2 Schritte",
  "paths/first/": "Lernpfad beginnen",
  "print/basics/": "Drucken oder als PDF speichern",
};
for (const [address, words] of Object.entries(PAGES)) {
  test(`${address} is accessible, in German and below a light masthead`, async ({ page }) => {
    await page.goto(german.url + address, { waitUntil: "networkidle" });
    await expect(page.locator("main")).toContainText(words);
    await expectAccessible(page);
  });
}

test("on a phone the switch stays beside the search field, and German words may be hyphenated", async ({ page }) => {
  for (const width of [320, 360, 390]) {
    await page.setViewportSize({ width, height: 700 });
    await page.goto(german.url);
    const [field, button] = await Promise.all([".search", ".switch"].map((part) => page.locator(part).boundingBox()));
    expect(Math.abs(field.y - button.y)).toBeLessThan(8);
  }
  await expect(page.locator("h1")).toHaveCSS("hyphens", "auto");
});

for (const [name, address] of [
  ["the site", () => `${site.url}paths/first/`],
  ["the offline copy", () => `${copy.url}paths/first/index.html`],
]) {
  test(`in ${name}, Next follows the path that the reader is on, until she leaves it`, async ({ page }) => {
    await page.goto(address(), { waitUntil: "networkidle" });
    await page.getByRole("link", { name: "Start the path" }).click();
    await expect(page.locator(".progress")).toContainText("Lesson 1 of 2 on the path First steps");
    await page.locator(".pager [rel=next]").click();
    await expect(page.locator("h1")).toHaveText("Coalescing");
    await expect(page.locator(".pager [rel=next]")).toContainText("First steps");
    await expectAccessible(page);

    await page.goto(address());
    await expect(page.getByRole("link", { name: "Continue: Coalescing" })).toBeVisible();
    await page.locator(".steps a:has(.read)", { hasText: "Threads" }).click({ timeout: 15_000 });
    await page.getByRole("button", { name: "Leave the path" }).click();
    await expect(page.locator(".pager [rel=next]")).toContainText("Blocks");
  });
}

test("the browser remembers what was read, sends nothing, and can forget", async ({ page, context }) => {
  const methods = new Set();
  page.on("request", (request) => methods.add(request.method() + new URL(request.url()).search));
  await page.goto(`${site.url}courses/basics/1/`, { waitUntil: "networkidle" });
  await expect(page.locator(".read")).toHaveCount(0);
  await page.keyboard.press("End");
  await expect(page.locator("#Sidebar .read")).toHaveCount(1);

  await page.goto(`${site.url}courses/basics/`);
  await expect(page.locator(".lessons a:has(.read)")).toContainText("Threads");
  await expect(page.locator("a.primary")).toHaveText("Continue: 2 Blocks");
  await page.goto(site.url);
  await expect(page.locator(".resume a")).toHaveText("2 Blocks");
  expect([[...methods], await context.cookies()]).toEqual([["GET"], []]);

  await page.getByRole("button", { name: "Forget what I have read" }).click();
  await expect(page.locator(".resume")).toBeHidden();
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test("another site's frame loads on a click", async ({ page, faults }) => {
  await page.goto(`${site.url}courses/basics/3/`, { waitUntil: "networkidle" });
  expect(faults).toEqual([]);
  await page.route("https://video.example.org/1", (route) => route.fulfill({ contentType: "text/html", body: "Film" }));
  await page.getByRole("link", { name: "Load this content from video.example.org" }).click();
  await expect(page.frameLocator("iframe").locator("body")).toHaveText("Film");
  await expect(page.locator("iframe")).toBeVisible();
});

test("a picture opens larger on a click, and closes on the next", async ({ page }) => {
  await page.goto(`${site.url}courses/basics/3/`, { waitUntil: "networkidle" });
  await page.getByAltText("A plot").click();
  const large = page.locator("dialog img");
  await expect(large).toBeInViewport({ ratio: 0.99 });
  expect((await large.boundingBox()).width).toBeGreaterThan(800);
  await large.click();
  await expect(page.locator("dialog")).toHaveCount(0);
});

test("a whole course prints with a title page, contents, and each lesson on a new page", async ({ page }) => {
  await page.goto(`${site.url}print/tuning/`);
  await page.locator(".contents").getByRole("link", { name: "Coalescing" }).click();
  await expect(page.getByRole("heading", { name: "Coalescing" })).toBeInViewport();
  const pagesOf = async () => (await page.pdf()).toString("latin1").match(/\/Type \/Page\b/g).length;
  const whole = await pagesOf();
  await page.locator(".chapter").evaluate((chapter) => chapter.remove());
  expect(await pagesOf()).toBe(2);
  expect(whole).toBeGreaterThan(3);
});

test("the filter of people covers those who teach and those who are cited", async ({ page }) => {
  await page.goto(`${site.url}people/`);
  await page.getByLabel("Contains").fill("north");
  await expect(page.locator(".initial li:visible")).toHaveText([/Ada Example/]);
  await page.getByLabel("Contains").fill("kim");
  await expect(page.locator(".initial li:visible")).toHaveText([/Muster, Kim/]);
});

test.describe("without scripts", () => {
  test.use({ javaScriptEnabled: false });

  test("charts, steps and the address of a frame can be read", async ({ page }) => {
    await page.goto(`${site.url}years/`);
    await expect(page.locator(".timeline svg")).toHaveCount(4);
    await page.goto(`${site.url}paths/first/`);
    await expect(page.locator(".steps h3")).toHaveText(["Threads", "Tuning"]);
    await page.goto(`${site.url}courses/basics/3/`);
    await expect(page.locator("a.embed")).toHaveAttribute("href", "https://video.example.org/1");
  });
});
