// What must hold on every kind of page.
import { spawnSync } from "node:child_process";
import { gzipSync } from "node:zlib";
import vnu from "vnu-jar";
import { FILES } from "./fixture.js";
import { REPOSITORY, expect, expectAccessible, serve, test } from "./support.js";

/** For the styles and scripts that a lesson loads, each gzipped as a web server would send it. */
const MAX_LESSON_BYTES = 20_000;

const SHIPPED = `./ about/ courses/ courses/gpu-computing/ courses/openacc/01-directives/ years/ years/2016/ records/
  records/pfa_overlap/ people/ people/andreas-herten/ topics/ topics/cuda/ api/ api/cudaMalloc/ search/?q=memcpy 404.html
  paths/ paths/first-gpu-program/ print/openacc-on-power/`;
const FIXTURE = `./ courses/c/ courses/a-talk/ courses/c/2023/ courses/c/2022/markup/ courses/c/2023/markup/
  courses/c/2023/task/add.cu.html records/warps/ topics/`;

for (const [name, source, addresses, lesson] of [
  ["the shipped archive", REPOSITORY, SHIPPED, "courses/openacc/01-directives/"],
  ["the fixture", FILES, FIXTURE, "courses/c/2023/markup/"],
]) {
  test.describe(name, () => {
    const site = serve(source);

    for (const address of addresses.split(/\s+/)) {
      test(`${address} is accessible and fits the screen`, async ({ page }) => {
        await page.goto(site.url + address, { waitUntil: "networkidle" });
        await expectAccessible(page);
      });
    }

    test("the Nu checker finds no error", () => {
      const options = ["--errors-only", "--skip-non-html"];
      const { status, stderr } = spawnSync("java", ["-jar", String(vnu), ...options, site.output], {
        encoding: "utf8",
      });
      expect(status, stderr).toBe(0);
    });

    test("a lesson's styles and scripts are within budget, and other features load when used", async ({ page }) => {
      const loaded = new Map();
      page.on("response", (response) => {
        if (/\.(css|js)$/.test(response.url())) loaded.set(response.url().split("/").at(-1), response);
      });
      await page.goto(site.url + lesson, { waitUntil: "networkidle" });
      let bytes = 0;
      for (const response of loaded.values()) bytes += gzipSync(await response.body()).length;
      expect(bytes).toBeLessThanOrEqual(MAX_LESSON_BYTES);
      expect([...loaded.keys()]).toEqual(expect.arrayContaining(["style.css", "site.js"]));
      expect(loaded.has("filters.js")).toBe(false);
      expect(loaded.has("search.js")).toBe(false);

      await page.getByRole("searchbox").fill("talk");
      await expect(page.locator(".found")).toBeVisible();
      expect(loaded.has("search.js")).toBe(true);
    });
  });
}

test.describe("the shipped archive's masthead", () => {
  const site = serve(REPOSITORY);

  test("keeps the theme's switch beside the search box", async ({ page }) => {
    await page.goto(site.url);
    for (const width of [960, 1000, 1100, 1280]) {
      await page.setViewportSize({ width, height: 800 });
      const search = await page.locator(".masthead .search").boundingBox();
      const button = await page.locator(".switch").boundingBox();
      expect(button.x, `${width}`).toBeGreaterThanOrEqual(search.x + search.width);
    }
  });
});
