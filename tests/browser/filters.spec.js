import { expect, serve, test } from "./support.js";

const record = (n) => `@${n % 2 ? "article" : "misc"}{r${n}, title = {Work number ${n}}, year = ${2000 + (n % 10)},
  author = {M{\\"u}ller${n % 3}, Ada}, keywords = {Topic ${n % 5}}, type = {Talk}}\n`;
const site = serve({ "content/a.bib": Array.from({ length: 60 }, (_, n) => record(n)).join("") });
const shown = (page) => page.locator(".filters + ul > li:not([hidden])");

test("filters combine, and the address keeps them", async ({ page }) => {
  await page.goto(`${site.url}records/`);
  await expect(page.getByText("60 of 60 shown")).toBeVisible();
  await page.getByLabel("Kind").selectOption("Article");
  await page.getByLabel("Topic", { exact: true }).selectOption("Topic 1");
  await page.getByLabel("Year").selectOption("2001");
  await expect(shown(page)).toHaveCount(6);
  await page.getByLabel("Person").selectOption("Müller1, Ada");
  await expect(page).toHaveURL(/\?year=2001&topic=topic-1&kind=article&person=ada-m%C3%BCller1$/);
  await page.reload();
  await expect(shown(page)).toHaveText([/number 31/, /number 1\b/]);
  await page.getByRole("button", { name: "Clear" }).click();
  await expect(shown(page)).toHaveCount(60);
  await expect(page).toHaveURL(`${site.url}records/`);
});

test("courses are filtered by their runs, and by text without its accents", async ({ page }) => {
  await page.goto(`${site.url}courses/?year=2004`);
  await expect(shown(page)).toHaveCount(6);
  await page.getByLabel("Contains").fill("NÚMBER 54");
  await expect(shown(page)).toHaveText([/number 54/]);
});

test("a value that nothing has finds nothing", async ({ page }) => {
  await page.goto(`${site.url}records/?topic=gone`);
  await expect(page.getByText("0 of 60 shown")).toBeVisible();
});

test.describe("with many people", () => {
  const crowd = Array.from({ length: 150 }, (_, n) => `Member${n}, Kim`).join(" and ");
  const large = serve({
    "content/a.bib": `@misc{zq7, title = {Crowded}, author = {${crowd} and S{\\o}gaard, Lea}, doi = {10.1000/xyz}, venue = {Bonn}}
      @misc{other, title = {Other}, author = {O'Neil, Ada}}`,
  });

  test("the text finds what a row does not show", async ({ page }) => {
    await page.goto(`${large.url}records/`);
    for (const text of ["Sogaard", "Søgaard, Lea", "zq7", "https://doi.org/10.1000/XYZ", "bonn"]) {
      await page.getByLabel("Contains").fill(text);
      await expect(shown(page), text).toHaveText([/Crowded/]);
    }
  });

  test("a person is typed rather than picked", async ({ page }) => {
    await page.goto(`${large.url}records/?person=ada-oneil`);
    await expect(page.getByLabel("Person")).toHaveValue("O'Neil, Ada");
    await expect(shown(page)).toHaveText([/Other/]);
    await page.getByLabel("Person").fill("lea sog");
    await expect(shown(page)).toHaveText([/Crowded/]);
    await expect(page.locator("datalist option")).toHaveText(["Søgaard, Lea"]);
    await page.getByRole("button", { name: "Clear" }).click();
    await expect(shown(page)).toHaveCount(2);
  });

  test.describe("whose names begin alike", () => {
    const names = ["Lin, Bo", "Li, Wei", "Oliver, Alice", "Berg-Li, Eva", "Moss, Lisa"];
    const records = names.map((name, n) => `@misc{r${n}, title = {Work}, author = {${name}}}`);
    const alike = serve({ "content/a.bib": `@misc{c, title = {Crowded}, author = {${crowd}}} ${records.join("\n")}` });

    test("a person is matched from the start of a name, and a comma ends the family name", async ({ page }) => {
      await page.goto(`${alike.url}records/`, { waitUntil: "networkidle" });
      await page.getByLabel("Person").fill("Li");
      await expect(shown(page)).toHaveCount(4);
      await expect(page.locator("datalist option")).toHaveText(["Berg-Li, Eva", "Li, Wei", "Lin, Bo", "Moss, Lisa"]);
      await page.getByLabel("Person").fill("li, w");
      await expect(shown(page)).toHaveText([/Wei/]);
      await page.getByLabel("Person").fill("Li,");
      await expect(shown(page)).toHaveCount(2);
    });
  });

  test("the list of people is filtered, and has a link to each initial", async ({ page }) => {
    await page.setViewportSize({ width: 360, height: 700 });
    await page.goto(`${large.url}people/`);
    await page.getByRole("link", { name: "S", exact: true }).click();
    await expect(page.getByText("Søgaard")).toBeInViewport();
    await page.getByLabel("Contains").fill("oneil");
    await expect(page.locator(".initial:visible")).toHaveText(/O'Neil, Ada/);
  });
});
