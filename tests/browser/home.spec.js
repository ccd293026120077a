// The ways in for a newcomer: coming runs, the filters of courses, languages and the masthead.
import { expect, serve, test } from "./support.js";

const TITLE = "GPU and HPC Training Archive of the Long-Named Supercomputing Centre";
const run = (key, date) =>
  `@misc{${key}, title = {Basics}, eventtitle = {${key}}, date = {${date}}, registration = {https://example.org/${key}}}`;

const site = serve({
  "site.yaml": `title: ${TITLE}`,
  "themes/default/static/logo.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 180 26"/>',
  "content/a.bib": [run("Old", "2020-01-02"), run("Spring", "2031-04-12/2031-04-14"), run("Autumn", "2031-10")].join("\n"),
  "content/courses/basics.yaml": "title: Basics\nlevel: Beginner\nprovider: North Centre",
  "content/courses/basics/a.md": "# A",
  "content/courses/tuning.yaml": "title: Tuning\nlevel: Advanced\nprovider: South Centre\nlanguage: de-DE",
  "content/courses/tuning/a.md": "# A\n\n```c\nint a;\n```",
});

// West of Greenwich, where the evening of the last day is the next day in UTC.
test.use({ timezoneId: "America/Los_Angeles" });

for (const [time, coming, past] of [
  ["2031-04-14T23:30:00-07:00", ["Spring", "Autumn"], ["Old"]],
  ["2031-04-15T00:30:00-07:00", ["Autumn"], ["Spring", "Old"]],
  ["2031-11-01T00:30:00-07:00", [], ["Autumn", "Spring", "Old"]],
]) {
  test(`at ${time}, ${coming.length} runs are coming`, async ({ page }) => {
    await page.clock.setFixedTime(new Date(time));
    const registrations = () => page.locator("a.registration").evaluateAll((links) => links.map((link) => link.href));
    const expected = coming.map((key) => `https://example.org/${key}`);

    await page.goto(`${site.url}courses/basics/`);
    await expect(page.locator("h2:text-is('Taught') + ol h3")).toHaveText(past);
    await expect(page.locator("h2:text-is('Coming up') + ol h3")).toHaveText(coming);
    expect(await registrations()).toEqual(expected);

    await page.goto(site.url);
    await expect(page.locator(".dates")).toHaveClass(/decided/);
    await expect(page.locator(".dates")).toBeVisible({ visible: coming.length > 0 });
    expect(await registrations()).toEqual(expected);
  });
}

test.describe("without scripts", () => {
  test.use({ javaScriptEnabled: false });

  test("the latest runs are listed in neutral words", async ({ page }) => {
    await page.goto(site.url);
    await expect(page.getByRole("heading", { name: "Latest dates" })).toBeVisible();
    await expect(page.getByRole("link", { name: "Registration" })).toHaveCount(3);
  });
});

for (const [label, choice, found] of [
  ["Level", "Beginner", "Basics"],
  ["Provider", "South Centre", "Tuning"],
  ["Language", "German", "Tuning"],
]) {
  test(`courses are filtered by ${label}`, async ({ page }) => {
    await page.goto(`${site.url}courses/`);
    await expect(page.locator("output")).toHaveText("2 of 2 shown");
    await page.getByLabel(label).selectOption({ label: choice });
    await expect(page.locator(".cards h2:visible")).toHaveText([found]);
  });
}

test("scripts speak a course's own language", async ({ page }) => {
  await page.goto(`${site.url}courses/tuning/a/`);
  await expect(page.locator(".copy")).toHaveText("Kopieren");
});

test("a long title beside a wide logo is never cut", async ({ page }) => {
  await page.goto(site.url);
  for (const width of [320, 600, 960, 1280]) {
    await page.setViewportSize({ width, height: 800 });
    const title = page.locator(".brand span");
    const box = await title.boundingBox();
    const masthead = await page.locator(".masthead").boundingBox();
    expect(await title.evaluate((span) => span.scrollHeight - span.clientHeight)).toBeLessThanOrEqual(2);
    expect(box.width, `${width}`).toBeGreaterThan(120);
    expect(box.y + box.height).toBeLessThanOrEqual(masthead.height);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  }
});
