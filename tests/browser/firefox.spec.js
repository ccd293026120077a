// A short tour in a second engine. Playwright drives only its own build of Firefox, so this goes through geckodriver.
import { execSync } from "node:child_process";
import { test } from "@playwright/test";
import { Builder, By, Key } from "selenium-webdriver";
import firefox from "selenium-webdriver/firefox.js";
import { CODE, FILES } from "./fixture.js";
import { expect, serve } from "./support.js";

const site = serve(FILES);
const lesson = () => `${site.url}courses/c/2023/markup/`;
const onPath = (program) => execSync(`command -v ${program}`, { encoding: "utf8" }).trim();

let driver;

// A browser that is slow to start on a busy machine gets another try.
test.describe.configure({ retries: 2 });

test.beforeAll(async () => {
  const options = new firefox.Options()
    .setBinary(onPath("firefox"))
    .addArguments("-headless")
    .setPreference("network.dns.disabled", true)
    .setPreference("dom.events.testing.asyncClipboard", true);
  const service = new firefox.ServiceBuilder(onPath("geckodriver")).setHostname("127.0.0.1");
  driver = await new Builder().forBrowser("firefox").setFirefoxOptions(options).setFirefoxService(service).build();
  await driver.manage().setTimeouts({ implicit: 15_000 });
});
test.beforeEach(() => driver.manage().window().setRect({ width: 1300, height: 900 }));
test.afterAll(() => driver?.quit());

const find = (selector) => driver.findElement(By.css(selector));

/** Polls a function that runs in the page. It is tried again while the page is being replaced. */
const inPage = (read, ...values) => expect.poll(() => driver.executeScript(read, ...values).catch(String));

const expectInView = (selector) =>
  inPage((selector) => {
    const { top, bottom, height } = document.querySelector(selector).getBoundingClientRect();
    return height > 0 && top >= 0 && bottom <= innerHeight;
  }, selector).toBe(true);

test("formulas are set, and a long one does not widen the page", async () => {
  await driver.manage().window().setRect({ width: 500, height: 800 });
  await driver.get(lesson());
  await inPage(() => {
    const [base, index] = [...document.querySelector("msub").children].map((part) => part.getBoundingClientRect());
    return index.bottom > base.bottom && document.documentElement.scrollWidth <= innerWidth;
  }).toBe(true);
});

test("a search lands on its words, and Back returns to it", async () => {
  await driver.get(site.url);
  await find("input[name=q]").sendKeys("the anwser");
  await inPage(() => document.querySelector(".found [role=status]").textContent).toBe("1 result for “the answer”");
  await find(".found li a").click();
  await expectInView("details mark");
  await driver.navigate().back();
  await expectInView(".found li");
});

test("filters are as they were after Back", async () => {
  const shown = () => inPage(() => document.querySelector("output").value);
  await driver.get(`${site.url}records/`);
  await shown().toBe("2 of 2 shown");
  await find("input[name=text]").sendKeys("okoro", Key.TAB);
  await find("option[value='2021']").click();
  await shown().toBe("1 of 2 shown");
  await find(".works li:not([hidden]) > a").click();
  await find(".reference");
  await driver.navigate().back();
  await shown().toBe("1 of 2 shown");
  await inPage(() => new URLSearchParams(new FormData(document.querySelector(".filters"))).toString()).toMatch(
    /^text=okoro&year=2021&/,
  );
});

test("the drawer opens at the current lesson", async () => {
  await driver.manage().window().setRect({ width: 500, height: 800 });
  await driver.get(`${site.url}courses/long/50/`);
  await find("[popovertarget=Sidebar]").click();
  await expectInView("#Sidebar [aria-current]");
});

test("code and references are copied", async () => {
  await driver.get(lesson());
  for (const [button, text] of [
    [".listing .copy", CODE],
    [".references .copy", "“On √s cuda"],
  ]) {
    await driver.executeScript((it) => it.scrollIntoView({ block: "center" }), await find(button));
    await find(button).sendKeys(Key.ENTER);
    await inPage(() => navigator.clipboard.readText()).toContain(text);
  }
});
