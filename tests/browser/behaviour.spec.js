import fs from "node:fs";
import { CODE, COMMANDS, FILES } from "./fixture.js";
import { expect, serve, test } from "./support.js";

const site = serve(FILES);
const lesson = () => `${site.url}courses/c/2023/markup/`;

test("the colours follow the system until the switch is used, and the choice lasts", async ({ page }) => {
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await page.goto(site.url);
  const light = await paper();
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(paper).not.toBe(light);
  await page.getByRole("button", { name: "Dark colours", pressed: true }).click();
  await page.goto(`${site.url}courses/`);
  expect(await paper()).toBe(light);
});

test("tabs show one panel, and answer to clicks and arrows", async ({ page }) => {
  await page.goto(lesson());
  await expect(page.getByRole("tabpanel")).toHaveText("In C.", { useInnerText: true });
  await page.getByRole("tab", { name: "Fortran" }).click();
  await expect(page.getByRole("tabpanel", { name: "Fortran" })).toBeVisible();
  await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("tab", { name: "C", selected: true })).toBeFocused();
  await expect(page.getByText("In Fortran.")).toBeHidden();
});

test("a reader's choice of tab is remembered", async ({ page }) => {
  await page.goto(lesson());
  await page.getByRole("tab", { name: "Fortran" }).click();
  await page.reload();
  await expect(page.getByRole("tab", { name: "Fortran", selected: true })).toBeVisible();
});

test("a link opens the tab and the fold that its anchor lies in", async ({ page }) => {
  await page.goto(`${site.url}courses/c/latest/markup/#hidden-heading`);
  await expect(page.getByText("The answer.")).toBeInViewport();
  await page.getByRole("tab", { name: "C" }).click();
  await page.getByRole("link", { name: "To the hidden heading" }).click();
  await expect(page.getByText("The answer.")).toBeInViewport();
});

test("copying takes the code, without prompts, output or deleted lines", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(lesson());
  const expected = [CODE, "nvcc a.cu\n./a.out\n", COMMANDS.join(""), FILES["content/courses/c/2023/solution/add.cu"]];
  for (const [index, code] of expected.entries()) {
    const button = page.locator(".listing .copy").nth(index);
    await button.click();
    await expect(button).toHaveText("Copied");
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(code);
  }
});

test.describe("a transcript from a cluster", () => {
  const session = "sh-4.2$ cat job.sh\n#!/bin/bash\n#SBATCH -n 1\nsrun a\n# Submit it\nsh-4.2$ sbatch job.sh\nQueued\n";
  const cluster = serve({ "content/courses/c/jobs.md": `# Jobs\n\n\`\`\`bash\n${session}\`\`\`` });

  test("is copied as its commands, without the script that they print", async ({ page, context }) => {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.goto(`${cluster.url}courses/c/jobs/`);
    await page.locator(".copy").click();
    await expect(page.locator(".copy")).toHaveText("Copied");
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("cat job.sh\n# Submit it\nsbatch job.sh\n");
  });
});

test("print shows the lines that a diff folds away", async ({ page }) => {
  await page.goto(lesson());
  await page.emulateMedia({ media: "print" });
  await expect(page.getByText("line_50;")).toBeVisible();
  await expect(page.locator(".l.x")).toBeHidden();
  await page.emulateMedia({ media: "screen" });
  await expect(page.getByText("line_50;")).toBeHidden();
});

test("a diff's folds open", async ({ page }) => {
  await page.goto(lesson());
  await expect(page.getByText("line_50;")).toBeHidden();
  await page.getByRole("button", { name: "Show 118 unchanged lines" }).click();
  await expect(page.getByText("line_50;")).toBeVisible();
});

test("on a phone the Copy button hides no code", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await page.goto(lesson());
  const [button, code] = await Promise.all([".copy", "pre > code"].map((it) => page.locator(it).first().boundingBox()));
  expect(button.y + button.height).toBeLessThanOrEqual(code.y);
});

test("a line is linked by a click that does not scroll, or by the keyboard", async ({ page }) => {
  await page.goto(`${site.url}courses/c/2023/task/add.cu.html`);
  await expect(page.getByRole("link", { name: "Line 1" })).toBeAttached();
  await page.locator("#L15 > a").click();
  await expect(page.locator(".l:target")).toHaveId("L15");
  expect(await page.evaluate(() => scrollY)).toBe(0);
  await page.locator("pre:has(#L1)").focus();
  for (const key of ["Tab", "ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(page).toHaveURL(/#L17$/);
});

test("an API name in a listing leads to its page, and that to each use", async ({ page }) => {
  await page.goto(lesson());
  await page.locator("pre").getByRole("link", { name: "__syncthreads" }).click();
  await expect(page.getByRole("link", { name: "Line 1" })).toHaveAttribute("href", /solution\/add.cu.html#L1$/);
  await expect(page.getByRole("link", { name: "Listings" })).toHaveAttribute("href", /mark=/);
  await page.getByRole("link", { name: "Listings" }).click();
  await expect(page.locator("pre mark")).toBeInViewport();
});

test("a reference is copied with its formulas, by its button or by hand", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await page.goto(lesson());
  await page.locator(".references .copy").click();
  await expect.poll(clipboard).toMatch(/^B\. Okoro, “On √s cuda\w+,” Letters, 2021\.$/);
  await page.goto(`${site.url}records/warps/`);
  await expect(page.locator(".reference .copy")).toBeVisible();
  await page.locator("h1").selectText();
  await page.keyboard.press("ControlOrMeta+C");
  await expect.poll(clipboard).toMatch(/^On √s cuda/);
});

test("a record's BibTeX can be downloaded", async ({ page }) => {
  await page.goto(`${site.url}records/talk/`);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download BibTeX").click()]);
  expect(download.suggestedFilename()).toBe("talk.bib");
  expect(fs.readFileSync(await download.path(), "utf8")).toMatch(/^@misc\{talk,/);
});

test("the search field is worked by the keyboard alone", async ({ page }) => {
  await page.goto(site.url);
  await page.keyboard.press("/");
  await page.keyboard.type("gone");
  await expect(page.locator(".found li").first()).toContainText("Gone");
  await page.keyboard.press("Escape");
  await expect(page.locator(".found")).toBeHidden();
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(`${site.url}search/?q=gone`);
  await expect(page.locator("main li a").first()).toContainText("Gone");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(`${site.url}courses/c/2022/gone/`);
});

test("on a phone the sidebar and the outline are drawers", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await page.goto(lesson());
  await page.getByRole("button", { name: "On this page" }).click();
  await page.locator("#Outline").getByText("The rest").click();
  await expect(page.locator("#Outline")).toBeHidden();
  await expect(page.getByRole("heading", { name: "The rest" })).toBeInViewport();
  await page.getByRole("button", { name: "Course contents" }).click();
  await page.locator("#Sidebar").getByText("Next").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Next");
});

test("the drawer opens at the current lesson", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await page.goto(`${site.url}courses/long/50/`);
  await page.getByRole("button", { name: "Course contents" }).click();
  await expect(page.locator("#Sidebar [aria-current]")).toBeInViewport();
});

test("print cuts no table, and opens solutions only while it lasts", async ({ page }) => {
  await page.setViewportSize({ width: 700, height: 900 });
  await page.goto(lesson());
  await page.emulateMedia({ media: "print" });
  expect((await page.locator("table").boundingBox()).width).toBeLessThanOrEqual(700);
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await expect(page.getByText("The answer.")).toBeVisible();
  await page.evaluate(() => dispatchEvent(new Event("afterprint")));
  await expect(page.getByText("The answer.")).toBeHidden();
});

test("print shows every tab and no navigation", async ({ page }) => {
  await page.goto(lesson());
  await page.emulateMedia({ media: "print" });
  await expect(page.getByText("In Fortran.")).toBeVisible();
  await expect(page.locator(".sidebar")).toBeHidden();
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });

  test("tabs and solutions can be read, and no control is dead", async ({ page }) => {
    await page.goto(lesson());
    await page.locator(".callout-solution > summary").click();
    for (const text of ["In C.", "In Fortran.", "The answer."]) await expect(page.getByText(text)).toBeVisible();
    await page.goto(`${site.url}records/`);
    await expect(page.locator(".works li")).toHaveCount(2);
    await expect(page.getByRole("button")).toHaveCount(0);
  });
});
