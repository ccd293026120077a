// The 404 page of a site that does not know its address.
import { expect, serve, test } from "./support.js";

const site = serve({ "content/index.md": "# Home sweet home" }, { knowsItsAddress: false });

for (const wrong of ["gone", "no/such/page/"]) {
  test(`the page at ${wrong} is styled and leads home`, async ({ page, faults }) => {
    await page.goto(site.url + wrong);
    await expect(page.locator("body")).toHaveCSS("margin", "0px");
    await expect(page.locator("button.switch")).toHaveAttribute("aria-pressed");
    await page.locator("main a.primary").click();
    await expect(page.locator("h1")).toHaveText("Home sweet home");
    expect(faults.splice(0).filter((fault) => !fault.includes("404"))).toEqual([]);
  });
}
