// The copy that `build --offline` writes, opened from `file://`.
import fs from "node:fs";
import { FILES } from "./fixture.js";
import { expect, onDisk, test } from "./support.js";

// Longer than the 2 MB that an address may have in Chromium's address bar.
const cells = [{ cell_type: "markdown", metadata: {}, source: `# Größe\n\n${"Long text. ".repeat(250_000)}` }];

const site = onDisk({
  ...FILES,
  "content/courses/n/größe 1.ipynb": JSON.stringify({ nbformat: 4, nbformat_minor: 5, metadata: {}, cells }),
  "content/courses/c/2023/next.md": "# Next\n\nA zebra crossing.\n\n![A square](square.svg)",
  "content/courses/c/2023/square.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"/>',
  "themes/default/static/own/hello.js": 'import { all } from "../dom.js"; all("body")[0].dataset.own = "loaded";',
  "themes/default/templates/base.html": `{% extends "default/base.html" %}
    {% block head %}<script type="module" src="{{ root }}theme/own/hello.js"></script>{% endblock %}`,
});

test("links, pictures, math and scripts work", async ({ page }) => {
  await page.goto(`${site.url}index.html`);
  await expect(page.locator("body")).toHaveAttribute("data-own", "loaded");
  await page.locator(".masthead").getByRole("link", { name: "Courses" }).click();
  await page.getByLabel("Contains").fill("long");
  await expect(page.locator(".cards li:visible")).toHaveCount(1);
  await page.getByRole("button", { name: "Clear" }).click();
  await expect(page).toHaveURL(`${site.url}courses/index.html`);

  await page.goto(`${site.url}courses/c/latest/markup/index.html#listings`);
  await expect(page).toHaveURL(`${site.url}courses/c/2023/markup/index.html#listings`);
  await expect(page.locator("math").first()).toBeVisible();
  await page.getByRole("tab", { name: "Fortran" }).click();
  await expect(page.getByText("In Fortran.")).toBeVisible();
  await page.locator("a[rel=next]").click();
  await expect(page.getByAltText("A square")).toHaveJSProperty("naturalWidth", 40);
});

test("search finds a lesson from the masthead and from its own page", async ({ page }) => {
  await page.goto(`${site.url}courses/c/index.html`);
  await page.getByRole("searchbox").fill("zebra");
  await page.locator(".found li a").click();
  await expect(page.locator("main mark")).toHaveText("zebra");

  await page.getByRole("searchbox").fill("zebra");
  await page.keyboard.press("Enter");
  await expect(page.locator("main .found li")).toHaveCount(1);
  await page.getByRole("searchbox").fill("");
  await expect(page).toHaveURL(`${site.url}search/index.html`);
});

for (const [address, file] of [
  ["courses/n/größe 1/index.html", "courses/n/größe 1.ipynb"],
  ["courses/c/2023/task/add.cu.html", "courses/c/2023/task/add.cu"],
  ["records/index.html", "records.bib"],
]) {
  test(`the link to ${file} saves it`, async ({ page }) => {
    await page.goto(`${site.url}${address}`);
    const [download] = await Promise.all([page.waitForEvent("download"), page.locator("a[download]").first().click()]);
    expect(download.suggestedFilename()).toBe(file.split("/").pop());
    expect(fs.readFileSync(await download.path()).equals(fs.readFileSync(new URL(file, site.url)))).toBe(true);
  });
}
