// The live preview, in a real browser against `coursebook serve`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { test as base, expect } from "@playwright/test";

import { COURSEBOOK, write } from "./support.js";

const NOTE = "content/courses/cuda/one.md";
const PAGE = "courses/cuda/one/";
const BROKEN = "# One\n\n```cuda file=<b>gone</b>.cu\n```\n";

const lesson = (word) => `# One\n\n## Top\n\n${"Filler.\n\n".repeat(200)}${word} words.\n`;

class Preview {
  root = mkdtempSync(join(tmpdir(), "preview"));
  address = new URL("http://127.0.0.1:0/");

  write(path, text) {
    write(this.root, { [path]: text });
  }

  async start() {
    const serve = ["serve", this.root, "--port", this.address.port];
    this.server = spawn(COURSEBOOK, serve, { stdio: ["ignore", "pipe", "ignore"] });
    const [line] = await once(createInterface(this.server.stdout), "line");
    this.address = new URL(line.match(/http\S+/)[0]);
  }

  async stop() {
    if (this.server?.kill()) await once(this.server, "exit");
  }
}

const test = base.extend({
  preview: async ({ page }, use) => {
    const preview = new Preview();
    preview.write("site.yaml", "base_url: https://example.org/archive/\n");
    preview.write(NOTE, lesson("First"));
    await preview.start();
    await page.goto(preview.address + PAGE);
    await use(preview);
    await preview.stop();
    rmSync(preview.root, { recursive: true });
  },
});

const overlay = (page) => page.locator("coursebook-faults details");

test("an edit reloads the page where it was scrolled to", async ({ page, preview }) => {
  await page.goto(`${preview.address}${PAGE}#top`);
  await page.evaluate("scrollTo({ top: 1500, behavior: 'instant' })");
  preview.write(NOTE, lesson("Second"));
  await expect(page.getByText("Second words.")).toBeAttached();
  await page.waitForFunction("scrollY === 1500");
});

test("an error shows as text over the last good page, and clears when it is mended", async ({ page, preview }) => {
  preview.write(NOTE, BROKEN);
  await expect(overlay(page).locator("pre")).toBeVisible();
  await expect(overlay(page)).toContainText("one.md:3");
  await expect(overlay(page)).toContainText("<b>gone</b>.cu");
  await expect(page.getByText("First words.")).toBeAttached();

  preview.write(NOTE, lesson("First"));
  await expect(overlay(page)).toHaveCount(0);
});

test("a warning waits in a corner", async ({ page, preview }) => {
  preview.write("content/about.md", "# About\n\n[dead](gone.md)\n");
  await expect(overlay(page)).toContainText("1 warning");
  await expect(overlay(page).locator("pre")).toBeHidden();
});

test("warnings can be put away until they change", async ({ page, preview }) => {
  preview.write("content/about.md", "# About\n\n[dead](gone.md)\n");
  await page.getByRole("button", { name: "Put the warnings away" }).click();
  await expect(overlay(page)).toHaveCount(0);
  preview.write("content/about.md", "# About\n\n[dead](gone.md) [dead](lost.md)\n");
  await expect(overlay(page)).toContainText("2 warnings");
  preview.write("accepted-warnings.txt", "dead-link\tcontent/about.md\tgone.md\n");
  await expect(overlay(page)).toContainText("1 warning and 1 accepted warning");
});

test("a page reconnects after a restart, even to a broken site", async ({ page, preview }) => {
  await preview.stop();
  preview.write(NOTE, BROKEN);
  await preview.start();
  await expect(overlay(page)).toContainText("one.md:3");
  preview.write(NOTE, lesson("Mended"));
  await expect(page.getByText("Mended words.")).toBeAttached();
});

test("a page follows the site to a new sub-path", async ({ page, preview }) => {
  preview.write("site.yaml", "base_url: https://example.org/moved/\n");
  await expect(page).toHaveURL(`${preview.address.origin}/moved/${PAGE}`);
});

test("a new warning stands out among old ones, and long lines wrap", async ({ page, preview }) => {
  const deadLinks = Array.from({ length: 50 }, (_, n) => `[old](old-${n}.md)`).join("\n\n");
  preview.write("content/about.md", deadLinks);
  await expect(overlay(page)).toContainText("50 warnings");
  // The terminal's report follows the overlay's, and only then do these count as known.
  await expect(async () => {
    preview.write("content/zoo.md", `[new](${"fresh-".repeat(30)}${Date.now()}.md)`);
    await expect(overlay(page).locator("summary")).toContainText(/51 warnings. New warning.*fresh/, { timeout: 2000 });
  }).toPass();
  await overlay(page).locator("summary").click();
  await expect(overlay(page).locator("pre").first()).not.toContainText("old-");
  expect(await overlay(page).evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
});

test("a page says when the server has stopped", async ({ page, preview }) => {
  await preview.stop();
  await expect(overlay(page)).toContainText("The preview has stopped");
  await preview.start();
  await expect(overlay(page)).toHaveCount(0);
});
