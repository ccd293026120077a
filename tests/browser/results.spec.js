// From a search to its passage, and back.
import { expect, serve, test } from "./support.js";

const filler = "Sixteen is a number, and this is filler.\n\n".repeat(35);
const exercise = `# Streams\n\n## Exercise\n\n${filler}
=== "C"

    Text.

=== "Fortran"

    ::: solution
    Take sixteen *chunks* of it.
    :::

${filler}`;
const lesson = (n) => [`content/courses/${n < 5 ? "few" : "many"}/${n}.md`, `# Lesson ${n}\n\nOn warps.`];
const site = serve({
  "content/courses/few/streams.md": exercise,
  ...Object.fromEntries(Array.from({ length: 50 }, (_, n) => lesson(n))),
});
const results = (page) => page.locator(".found li a");

test("a result lands on its words, in a tab and a fold", async ({ page }) => {
  await page.goto(`${site.url}search/?q=sixteen+chunks`);
  await results(page).first().click();
  await expect(page.locator("mark", { hasText: "chunks" })).toBeInViewport();
  await expect(page).toHaveURL(`${site.url}courses/few/streams/#exercise`);
});

test("Back returns to the same place among the results", async ({ page }) => {
  await page.goto(`${site.url}search/?q=warps`);
  await page.getByRole("button", { name: "Show more" }).click();
  await results(page).nth(33).scrollIntoViewIfNeeded();
  const top = await page.evaluate(() => scrollY);
  await results(page).nth(33).click();
  await expect(page.locator("mark")).toHaveText("warps");
  await page.goBack();
  await expect(results(page).nth(33)).toBeFocused();
  expect(await page.evaluate(() => scrollY)).toBe(top);
});

test("Back opens the masthead's results again", async ({ page }) => {
  await page.goto(site.url);
  await page.getByRole("searchbox").fill("waprs");
  await expect(page.getByRole("status")).toHaveText("50 results for “warps”");
  await results(page).nth(6).click();
  await expect(page.locator("mark")).toHaveText("warps");
  await page.goBack();
  await expect(results(page).nth(6)).toBeFocused();
  await expect(results(page).nth(6)).toBeInViewport();
});

test("a search is narrowed to the course that is being read, or to any on the search page", async ({ page }) => {
  await page.goto(`${site.url}courses/many/9/`);
  await page.getByRole("searchbox").fill("warps");
  await page.getByLabel("Search in").selectOption("This course");
  await expect(page.getByRole("status")).toHaveText("45 results");
  await page.getByRole("link", { name: "Show all results" }).click();
  await expect(page.getByRole("status")).toHaveText("45 results");
  await page.getByLabel("Search in").selectOption("few");
  await expect(page.getByRole("status")).toHaveText("5 results");
  await expect(page).toHaveURL(`${site.url}search/?q=warps&course=few`);
});
