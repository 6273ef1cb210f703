import assert from "node:assert/strict";
import { test } from "node:test";
import { odds } from "kostky";
import { EXAMPLES, titleOf } from "../src/catalog.js";
import { choose, inEachBrowser, press, textOf, type } from "./browser.js";
import { fitsAPhone, linkTo, PHONE, pickExample, scenarioOf, settled } from "./page.js";

/** Short English words that Czech does not have. */
const ENGLISH = /(?<![\p{L}@.])(the|of|and|with|is|for|wins|as|if|at|per|from|given|not|his|party|heals|potions|guard)(?![\p{L}.])/iu;
const unfold = async (page) => {
  while (await page.$$eval("details:not([open]) > summary", (folds) => folds.map((it) => it.click()).length)) await new Promise((done) => setTimeout(done, 50));
};

inEachBrowser("dist", {}, (site) => {
  test("every example gives results that fit a phone, with no English on the Czech page", async () => {
    const page = await site.open("#lang=cs", PHONE);
    for (const example of EXAMPLES) {
      assert.notEqual(titleOf(example), example.name);
      assert.match(await pickExample(page, example.name), /\d/, example.name);
      await unfold(page);
      const text = (await textOf(page, "main")).replace(/Spojujte je.*/, "").replaceAll("New World of Darkness", "");
      assert.equal(ENGLISH.exec(text)?.[0], undefined, example.name);
      assert.equal(await page.$(".error"), null, example.name);
      await fitsAPhone(page, example.name);
    }
  });

  test("each version has its own chance for the condition, and a comparison is a chance", async () => {
    const page = await site.open(linkTo({ kind: "nwod.pool", dice: 1, given: "@successes > 0", compare: { dice: 2 } }));
    assert.match(await settled(page), /chance of 30%[^]*chance of 51%/);
    await type(page, "expression", "1d20 >= 15");
    assert.doesNotMatch(await settled(page, /30%/), /average/);
  });

  test("a day opens with its verdict", async () => {
    const page = await site.open("", PHONE);
    assert.match(await pickExample(page, "goblin-caves"), /party wins\s+\d+\.\d %[^]*gets past[^]*hall/);
  });

  test("an edit gives the package's odds, beside the rules as written", async () => {
    const page = await site.open();
    await type(page, "distance_m", "5");
    const shown = await settled(page);
    const result = odds(await scenarioOf(page));
    for (const version of [result, result.compared.odds]) {
      assert.ok(shown.includes(`${version.measures.damage.mean.toLocaleString("en", { maximumFractionDigits: 2 })} (`), shown);
    }
    await choose(page, "#versus", "nothing");
    assert.doesNotMatch(await settled(page), /as written/);
  });

  test("a variant stands beside the authors' numbers, and questions are answered", async () => {
    const page = await site.open();
    await choose(page, "#versus", "the authors' own numbers");
    await press(page, "Change the rules' numbers");
    await press(page, "Shock", '[data-path="variant.shock"]');
    await settled(page, /left in shock\s+0%\s+[1-9]/);
    await press(page, "Questions of your own");
    await press(page, "Add: Question");
    await type(page, "ask.Question", "@damage >= 1000");
    await type(page, "given", "@hits > 0");
    await settled(page, /condition holds[^]*Question\s+0%/);
  });

  test("several expressions share a chart, whose table has every outcome", async () => {
    const page = await site.open();
    await type(page, "expression", "21d10");
    await press(page, "Compare with another");
    await type(page, "compare.0.expression", "1d250 = 1");
    await settled(page, /115\.5 \(21d10\); 0\.004 /);
    await press(page, "As a table");
    await textOf(page, ".numbers", /\n116\s+3%\s+50%/);
    assert.equal((await page.$$(".numbers tbody tr")).length, 190 + 2);
  });

  test("a notation error shows its place, and Enter rolls", async () => {
    const page = await site.open();
    await type(page, "expression", " 2d6 + 3d0 + 1");
    await textOf(page, ".formula mark", /^(3d)?0$/);
    await type(page, "expression", "2d6+1");
    await settled(page, /average 8/);
    await page.keyboard.press("Enter");
    await textOf(page, "#story", /2d6: \d \d/);
  });

  test("odds that are out of reach are simulated, and say so", async () => {
    const page = await site.open();
    await type(page, "expression", "200d1000kh100");
    await textOf(page, "#status", /Estimates from 20,000/);
  });

  test("a link repeats the scenario and the roll, in sight, and names stay text", async () => {
    const page = await site.open();
    await type(page, "shooter.name", "<b>Říha</b>\n");
    await press(page, "Roll it");
    const story = await textOf(page, "#story", /<b>Říha<\/b>/);
    await settled(page);
    await press(page, "Share a link");
    const box = await page.waitForSelector("#shared input");
    const other = await site.open(await box.evaluate((it) => it.value), PHONE);
    assert.equal(await textOf(other, "#story", /./), story);
    await settled(other);
    await other.waitForFunction(() => document.querySelector("#story p").getBoundingClientRect().top < innerHeight - 60);
    assert.equal(await other.$("b"), null);
  });

  test("a damaged link says so and leaves a working page", async () => {
    const page = await site.open("#scenario=eyJraW5k");
    await textOf(page, "#notice", /damaged/);
    await settled(page, /average/);
  });

  test("something shows until the rules are loaded", async () => {
    const page = await site.open();
    assert.match(await (await fetch(site.url)).text(), /id="loading"/);
    await settled(page);
    assert.equal(await page.$("#loading"), null);
  });
});
