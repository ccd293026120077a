import AxeBuilder from "@axe-core/playwright";
import { expect, expectAccessible, onDisk, serve, test } from "./support.js";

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

const OWN_COVER = "---\nmarp: true\ntitle: Warps\n---\n\n---\n\n# Warps\n\nBy Ada\n\n---\n\n## Lanes\n\n---\n\n## End";
const TITLES = ["Graphs", "Capture", "Instantiation", ...Array.from({ length: 40 }, (_, index) => `Node ${index}`)];

/** Ten seconds of silence. */
function sound() {
  const file = Buffer.alloc(44 + 80_000, 128);
  file.write("RIFF____WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data", "latin1");
  file.writeUInt32LE(file.length - 8, 4);
  file.writeUInt32LE(file.length - 44, 40);
  return file;
}

const FILES = {
  "content/courses/c/talk.md": MARKDOWN,
  "content/courses/c/warps.md": OWN_COVER,
  "content/courses/c/graphs.pdf": pdf(TITLES),
  "content/courses/c/graphs.srt": "1\n00:00:05,000 --> 00:00:07,000\nA stream is recorded by a zebra.",
  "content/courses/c/graphs.wav": sound(),
};
const site = serve(FILES);
const copy = onDisk(FILES);
const graphs = () => `${site.url}courses/c/graphs.pdf.html`;
const isLoaded = (picture) => picture.evaluate((image) => image.complete && image.naturalWidth === 1024);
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
  await expect(page.getByRole("heading", { name: "Columns" })).toBeFocused();
});

test("Shift and Space go back, and Escape keeps the place", async ({ page }) => {
  await page.goto(`${talk()}#slide-3`);
  await expect(slide(page)).toContainText("Long");
  await page.keyboard.press("Shift+Space");
  await expect(page).toHaveURL(/#slide-2$/);
  await page.keyboard.press("End");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("heading", { name: "End" })).toBeInViewport();
  await page.getByRole("button", { name: "Present" }).click();
  await expect(page).toHaveURL(/#slide-4$/);
});

test("a deck's own title slide is its cover, and other presenters' addresses find their slides", async ({ page }) => {
  for (const [hash, text] of Object.entries({ 1: /Warps\s*By Ada/, 2: "Lanes", "/2": "End", "/lanes": "Lanes" })) {
    await page.goto(`${site.url}courses/c/warps/#${hash}`);
    await expect(slide(page)).toHaveText(text);
  }
  await expect(page.locator("dialog output")).toHaveText("2 / 3");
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

test("a PDF's slides load as the reader pages down, and the overview leads to each", async ({ page }) => {
  const requests = requestsOf(page);
  await page.goto(graphs(), { waitUntil: "networkidle" });
  expect(requests.filter((url) => url.endsWith(".jpg")).length).toBeLessThan(TITLES.length / 2);
  expect(requests.filter((url) => url.endsWith(".pdf"))).toEqual([]);
  await page.getByText("Overview of all slides").click();
  await page.locator(".overview").getByRole("link", { name: "Node 39" }).click();
  const last = page.locator("#slide-43 img");
  await expect(last).toBeInViewport();
  await expect.poll(() => isLoaded(last)).toBe(true);
  await expectAccessible(page);
});

for (const [name, address] of [
  ["the site", graphs],
  ["the offline copy", () => `${copy.url}courses/c/graphs.pdf.html`],
]) {
  test(`in ${name}, a PDF is presented from the slide that is clicked`, async ({ page }) => {
    await page.goto(address(), { waitUntil: "networkidle" });
    await page.locator("#slide-2 img").click();
    await expect(slide(page).getByAltText("Capture")).toBeInViewport({ ratio: 0.99 });
    for (let step = 0; step < 20; step++) await page.keyboard.press("ArrowRight");
    await expect.poll(() => isLoaded(slide(page).getByAltText("Node 18"))).toBe(true);
    expect((await new AxeBuilder({ page }).setLegacyMode().options({ preload: false }).analyze()).violations).toEqual([]);
    await page.keyboard.press("Escape");
    await expect(page.locator("#slide-22 img")).toBeInViewport();
  });
}

test("a transcript is searched, and its times play the recording", async ({ page }) => {
  await page.goto(`${site.url}search/?q=zebra`);
  await page.locator("main .found li a").first().click();
  await expect(page.locator("#t5:target")).toContainText("recorded");
  await page.waitForLoadState("networkidle");
  await expectAccessible(page);
  // The tests' server has no ranges, without which a browser cannot seek.
  await page.goto(`${copy.url}courses/c/graphs.srt.html`, { waitUntil: "networkidle" });
  await page.getByRole("link", { name: "0:05" }).click();
  const player = page.locator("video");
  expect(await player.evaluate((video) => video.currentTime)).toBeGreaterThanOrEqual(5);
  await expect.poll(() => player.evaluate((video) => video.readyState > 0 && video.currentTime >= 5)).toBe(true);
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
