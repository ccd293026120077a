import AxeBuilder from "@axe-core/playwright";
import { expect, serve, test } from "./support.js";

const MARKDOWN = `---
title: A Talk
---
# Columns

:::: columns
::: column
Left
:::
::: column
Right
:::
::::

::: notes
For the speaker
:::

# Long

${"- A point\n".repeat(40)}- The last point

# End

[Back to the columns](#columns)
`;

/** A PDF with one line of text on each page. A reader rebuilds the table of offsets that it lacks. */
function pdf(lines) {
  const font = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>";
  const kids = lines.map((_, index) => `${3 + 2 * index} 0 R`).join(" ");
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${lines.length}/Kids[${kids}]/MediaBox[0 0 720 540]/Resources<</Font<</F${font}>>>>>>`,
  ];
  for (const line of lines) {
    const text = `BT /F 32 Tf 40 480 Td (${line}) Tj ET`;
    objects.push(`<</Type/Page/Parent 2 0 R/Contents ${objects.length + 2} 0 R>>`);
    objects.push(`<</Length ${text.length}>>\nstream\n${text}\nendstream`);
  }
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join("");
  return `%PDF-1.4\n${body}trailer\n<</Root 1 0 R>>\n%%EOF\n`;
}

const site = serve({
  "content/courses/c/talk.md": MARKDOWN,
  "content/courses/c/graphs.pdf": pdf(["Graphs", "Capture", "Instantiation"]),
});
const talk = () => `${site.url}courses/c/talk/`;
const slide = (page) => page.locator("dialog section:visible");

/** The addresses that a page asks for from now on. */
function requestsOf(page) {
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  return requests;
}

test("a deck is presented one slide at a time, by a script that loads only then", async ({ page }) => {
  const requests = requestsOf(page);
  await page.goto(talk(), { waitUntil: "networkidle" });
  expect(requests.join()).not.toContain("present");
  await page.getByRole("button", { name: "Present" }).click();
  await expect(slide(page)).toHaveText("A Talk");

  await page.keyboard.press("ArrowRight");
  await expect(page).toHaveURL(/#slide-2$/);
  await expect(slide(page)).not.toContainText("speaker");
  const [left, right] = await Promise.all(["Left", "Right"].map((text) => slide(page).getByText(text).boundingBox()));
  expect(right.y).toBe(left.y);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  await page.keyboard.press("End");
  await slide(page).getByRole("link").click();
  await expect(page).toHaveURL(/#slide-2$/);
  await page.keyboard.press("Escape");
  await expect(page).toHaveURL(talk());
  await expect(page.getByRole("button", { name: "Present" })).toBeFocused();
});

test("an address opens its slide, which is fitted to any screen", async ({ page }) => {
  await page.goto(`${talk()}#slide-3`);
  const last = slide(page).getByText("The last point");
  await expect(last).toBeInViewport({ ratio: 0.99 });
  await page.setViewportSize({ width: 640, height: 320 });
  await expect(last).toBeInViewport({ ratio: 0.99 });
});

test("a swipe turns the slide", async ({ page }) => {
  await page.goto(`${talk()}#slide-2`);
  const at = (clientX) => [{ identifier: 0, clientX, clientY: 100 }];
  await slide(page).dispatchEvent("touchstart", { touches: at(300) });
  await slide(page).dispatchEvent("touchend", { changedTouches: at(100) });
  await expect(page).toHaveURL(/#slide-3$/);
});

test("a presented deck prints one slide a page", async ({ page }) => {
  await page.goto(`${talk()}#slide-2`);
  await expect(slide(page)).toBeVisible();
  const printed = await page.pdf({ preferCSSPageSize: true });
  expect(printed.toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(4);
});

test("a PDF is fetched only when the reader pages through it", async ({ page }) => {
  const requests = requestsOf(page);
  await page.goto(`${site.url}courses/c/graphs.pdf.html`, { waitUntil: "networkidle" });
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  expect(requests.filter((url) => /\.pdf(#|$)/.test(url))).toEqual([]);
  const answer = page.waitForResponse(/graphs\.pdf(#|$)/);
  await page.getByRole("link", { name: "Page through" }).click();
  expect((await answer).ok()).toBe(true);
  await expect(page.locator("main iframe")).toBeInViewport();
  await expect(page).toHaveURL(/graphs\.pdf\.html$/);
});

test("a search result shows its slide", async ({ page }) => {
  await page.goto(`${site.url}search/?q=graphs`);
  const picture = page.locator("main .found li img");
  await expect(picture).toHaveAttribute("loading", "lazy");
  await expect(picture).toHaveJSProperty("naturalWidth", Number(await picture.getAttribute("width")));
  await expect(picture).toHaveJSProperty("naturalHeight", Number(await picture.getAttribute("height")));
});

test("search leads to the slide", async ({ page }) => {
  await page.goto(`${site.url}search/?q=instantiation`);
  await page.locator("main .found li a").first().click();
  await expect(page.locator("#slide-3:target")).toContainText("Instantiation");
});
