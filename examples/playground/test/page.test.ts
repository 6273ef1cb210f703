import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { odds } from "kostky";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { EXAMPLES, titleOf } from "../src/catalog.js";
import { fromHash } from "../src/link.js";
import { type Site, startSite } from "./browser.js";

let site: Site;
const crashes: Error[] = [];

before(async () => {
  site = await startSite();
});
after(() => site.close());
afterEach(async () => {
  for (const context of site.browser.contexts()) await context.close();
  assert.deepEqual(crashes.splice(0), []);
});

async function open(url = site.url, options: BrowserContextOptions = {}): Promise<Page> {
  const page = await site.browser.newPage({ locale: "en-GB", ...options });
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => crashes.push(error));
  await page.goto(url);
  await settled(page);
  return page;
}

/** Waits for the odds, and gives their text. */
function settled(page: Page): Promise<string> {
  return page.locator("#odds[aria-busy=false]").innerText();
}

async function choose(page: Page, example: string): Promise<string> {
  await page.selectOption("#example", example);
  return settled(page);
}

function field(page: Page, path: string): Locator {
  return page.locator(`[data-path="${path}"]`);
}

async function scenarioOf(page: Page): Promise<Record<string, unknown>> {
  await settled(page);
  const state = fromHash(await page.evaluate(() => location.hash));
  assert.ok(typeof state === "object");
  return state.draft;
}

async function rollIt(page: Page): Promise<string> {
  await page.click("#roll");
  await page.waitForSelector("#story p");
  return page.innerText("#story");
}

test("every example has a title, and gives results that fit a phone", async () => {
  const page = await open(site.url, { viewport: { width: 360, height: 740 }, locale: "cs-CZ" });
  for (const example of EXAMPLES) {
    assert.notEqual(titleOf(example), example.name);
    assert.match(await choose(page, example.name), /\d/, example.name);
    assert.deepEqual(await page.locator(".error:visible").allInnerTexts(), [], example.name);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, example.name);
  }
  assert.match(await choose(page, "ambush-turn"), /Vlkodlak/);
  await page.locator("nav").getByRole("button", { name: "Šance" }).click();
  assert.equal(await page.evaluate(() => document.activeElement?.id), "odds-panel");
});

test("a new name reaches the actions", async () => {
  const page = await open();
  await choose(page, "ambush-turn");
  for (const name of ["Ann", "Žofie"]) {
    await field(page, "fighters.0.name").locator("input").fill(name);
    await page.keyboard.press("Tab");
  }
  assert.match(await settled(page), /Žofie is down/);
  assert.equal(await field(page, "actions.1.target").locator("input").inputValue(), "Žofie");
});

test("an edit gives the package's odds, beside the rules as written", async () => {
  const page = await open();
  await field(page, "distance_m").locator("input").fill("5");
  const shown = await settled(page);
  const result = odds({ kind: "nwod.shot", shooter: {}, target: {}, weapon: "pistol", ...(await scenarioOf(page)), distance_m: 5 });
  for (const version of [result, result.compared?.odds]) {
    const mean = version?.measures.damage?.mean.toLocaleString("en", { maximumFractionDigits: 2 });
    assert.ok(shown.includes(`${mean} (`), `${mean} in ${shown}`);
  }
  await page.uncheck("#compare");
  assert.doesNotMatch(await settled(page), /as written/);
});

test("an error is shown at its field, in either language, until it is mended", async () => {
  const page = await open();
  const dexterity = field(page, "shooter.dexterity");
  await dexterity.locator("input").fill("99");
  await settled(page);
  assert.match(await dexterity.locator(".error").innerText(), /^99 .*20/);
  await page.click("#language");
  await settled(page);
  assert.match(await dexterity.innerText(), /Obratnost[^]*mimo rozsah/);
  await page.getByRole("button", { name: "Ukázat pole" }).click();
  assert.equal(await page.locator(":focus").getAttribute("aria-invalid"), "true");
  await page.keyboard.press("Control+A");
  await page.keyboard.type("3");
  await settled(page);
  assert.equal(await page.locator(".error:visible, [aria-invalid]").count(), 0);
});

test("list entries, optional tables and weapons of one's own can be added and removed", async () => {
  const page = await open();
  await choose(page, "corridor-burst");
  await page.getByRole("button", { name: "Add: Targets" }).click();
  assert.match(await settled(page), /far 2/);
  await page.getByRole("button", { name: "Remove: Targets, No. 1" }).click();
  assert.doesNotMatch(await settled(page), /near/);
  await field(page, "weapon").locator("select").selectOption("your own");
  assert.deepEqual((await scenarioOf(page)).weapon, { based_on: "assault-rifle" });

  await choose(page, "axe-against-greataxe");
  await field(page, "attacker").getByText("More settings").click();
  await field(page, "attacker.poison").getByRole("button").click();
  await field(page, "attacker.poison.strength").locator("input").fill("6");
  assert.match(JSON.stringify(await scenarioOf(page)), /"poison":\{"strength":6,"damage":1\}/);
  await field(page, "attacker.poison").getByRole("button", { name: "Remove" }).click();
  assert.doesNotMatch(JSON.stringify(await scenarioOf(page)), /poison/);
});

test("notation is typed and rolled by keyboard alone", async () => {
  const page = await open();
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press("Tab");
  await page.keyboard.type("2d6+");
  await settled(page);
  assert.equal(await field(page, "expression").locator(".error").count(), 1);
  await page.keyboard.type("1");
  assert.match(await settled(page), /average 8/);
  await page.keyboard.press("Enter");
  assert.match(await page.locator("#story p").innerText(), /2d6: \d \d/);
});

test("odds that are out of reach are simulated, and say so", async () => {
  const page = await open();
  await page.fill("#notation", "200d1000kh100");
  assert.match(await settled(page), /average/);
  assert.match(await page.innerText("#status"), /estimates.*20,000/);
});

test("a scenario without dice shows its values and its working", async () => {
  const page = await open();
  assert.match(await choose(page, "kayak"), /18 km\/h/);
  assert.equal(await page.isVisible("#roll"), false);
});

test("stale work is cancelled", async () => {
  const page = await open();
  const [worker] = page.workers();
  assert.ok(worker);
  const closed = worker.waitForEvent("close");
  // Timed inside the page, so that the second choice comes just after the first one's work starts.
  await page.locator("#example").evaluate(async (picker: HTMLSelectElement) => {
    for (const example of ["party-encounter", "rote-pool"]) {
      picker.value = example;
      picker.dispatchEvent(new Event("change"));
      await new Promise((resolve) => setTimeout(resolve, 210));
    }
  });
  assert.match(await settled(page), /successes/);
  await closed;
  assert.equal(page.workers().length, 1);
});

test("a link repeats the scenario and the roll, and names stay text", async () => {
  const page = await open();
  await field(page, "shooter.name").locator("input").fill("<b>Říha</b>");
  const story = await rollIt(page);
  assert.match(story, /<b>Říha<\/b>/);
  await page.click("#share");
  const other = await open(await page.inputValue("#shared input"), { locale: "cs-CZ" });
  await other.waitForSelector("#story p");
  assert.equal(await other.innerText("#story"), story);
  assert.equal(await other.locator("b").count(), 0);
});

test("a damaged link says so and leaves a working page", async () => {
  const page = await open(`${site.url}#scenario=eyJraW5k`);
  assert.match(await page.innerText("#notice"), /damaged/);
  assert.match(await rollIt(page), /Žofie/);
});

test("the package needs no bundler: a bare init() finds the module, in a page and in a worker", async () => {
  const page = await open();
  await page.context().route(`${site.url}kostky/**`, (route) => route.fulfill({ path: `node_modules${new URL(route.request().url()).pathname}` }));
  const rolled = `import("${site.url}kostky/dist/index.js").then((it) => it.init().then(() => it.roll("8d10", { seed: 42 }).faces))`;
  const faces = [9, 4, 10, 8, 8, 6, 2, 7];
  assert.deepEqual(await page.evaluate(rolled), faces);
  const started = page.waitForEvent("worker");
  await page.evaluate(`window.kept = new Worker(URL.createObjectURL(new Blob([""], { type: "text/javascript" })), { type: "module" }), 0`);
  assert.deepEqual(await (await started).evaluate(rolled), faces);
});
