// Sites built by the real command and served under a sub-path, and a page that fails on any error.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";

export { expect };
export const REPOSITORY = path.resolve(import.meta.dirname, "../..");
export const COURSEBOOK = path.resolve(REPOSITORY, process.env.COURSEBOOK ?? "target/debug/coursebook");

const SUB_PATH = "/some/archive/";
const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".pdf": "application/pdf",
};

/** axe leaves this rule off by default. Its preloading of style sheets fails on `file://`. */
const AXE_OPTIONS = { rules: { "label-content-name-mismatch": { enabled: true } }, preload: false };

/** Writes `files`, an object of paths and texts, below `folder`. */
export function write(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
}

/**
 * Builds and serves a site for the tests of a file or group. `source` is a site's folder, or an object of files.
 * Once the tests run, the result has the site's `url` and its `output` folder.
 */
export function serve(source, { knowsItsAddress = true } = {}) {
  const site = {};
  let scratch, server;
  base.beforeAll(async () => {
    scratch = fs.mkdtempSync(path.join(os.tmpdir(), "coursebook-"));
    site.output = path.join(scratch, "public");
    server = http.createServer((request, response) => answer(site.output, request, response)).listen(0, "127.0.0.1");
    await once(server, "listening");
    site.url = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
    if (typeof source !== "string") write(scratch, source);
    const folder = typeof source === "string" ? source : scratch;
    const options = ["--output", site.output, ...(knowsItsAddress ? ["--base-url", site.url] : [])];
    execFileSync(COURSEBOOK, ["build", folder, ...options], { stdio: "pipe", maxBuffer: Infinity });
  });
  base.afterAll(() => {
    server.close();
    server.closeAllConnections();
    fs.rmSync(scratch, { recursive: true });
  });
  return site;
}

/** Like `serve`, but the site is built with `--offline`, and its `url` is a folder's. */
export function onDisk(files) {
  const site = {};
  let scratch;
  base.beforeAll(() => {
    scratch = fs.mkdtempSync(path.join(os.tmpdir(), "course book é-"));
    write(scratch, files);
    execFileSync(COURSEBOOK, ["build", scratch, "--offline"], { stdio: "pipe" });
    site.url = pathToFileURL(path.join(scratch, "public/")).href;
  });
  base.afterAll(() => fs.rmSync(scratch, { recursive: true }));
  return site;
}

function answer(output, request, response) {
  const address = decodeURIComponent(new URL(request.url, "http://localhost").pathname);
  const wanted = path.join(output, address.slice(SUB_PATH.length).replace(/(^|\/)$/, "/index.html"));
  const isFound = address.startsWith(SUB_PATH) && fs.statSync(wanted, { throwIfNoEntry: false })?.isFile();
  const file = isFound ? wanted : path.join(output, "404.html");
  response.writeHead(isFound ? 200 : 404, { "content-type": TYPES[path.extname(file)] ?? "application/octet-stream" });
  fs.createReadStream(file).pipe(response);
}

/** With all folds open, wide and narrow, light and dark: axe finds nothing, and the page fits the screen. */
export async function expectAccessible(page) {
  await page.evaluate(() => document.querySelectorAll("details").forEach((fold) => (fold.open = true)));
  for (const width of [1280, 360]) {
    for (const colorScheme of ["light", "dark"]) {
      await page.setViewportSize({ width, height: 800 });
      await page.emulateMedia({ colorScheme });
      // The legacy mode opens no second page, which halves the time.
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().options(AXE_OPTIONS).analyze();
      const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
      expect(found, `${width} ${colorScheme}`).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    }
  }
}

/** `faults` holds console errors and requests to other hosts. A test that expects some takes them out. */
export const test = base.extend({
  faults: [
    async ({ page }, use) => {
      const faults = [];
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      page.on("pageerror", (error) => faults.push(error.message));
      await page.route(
        (url) => url.hostname !== "127.0.0.1" && url.protocol !== "file:",
        (route) => {
          faults.push(`request to ${route.request().url()}`);
          return route.abort();
        },
      );
      await use(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
});
