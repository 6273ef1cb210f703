import assert from "node:assert/strict";
import { test } from "node:test";
import { calc } from "kostky";
import { choose, inEachBrowser, press, textOf, type } from "./browser.js";
import { linkTo, PHONE, pickExample, scenarioOf, settled } from "./page.js";

const names = async (page) => (await scenarioOf(page)).fighters.map(({ name }) => name);
const valueOf = async (page, path) => (await page.waitForSelector(`[data-path="${path}"] input`)).evaluate((box) => box.value);

inEachBrowser("dist", {}, (site) => {
  test("a decimal comma is a decimal point, and what is no number is refused at its field", async () => {
    const page = await site.open();
    await pickExample(page, "kayak");
    await type(page, "length_m", "3,1");
    const typed = await scenarioOf(page);
    assert.deepEqual(calc(typed).values, calc({ ...typed, length_m: 3.1 }).values);
    for (const text of ["3,1,4", "3 m?", "1,000"]) {
      await type(page, "length_m", text);
      await settled(page, /Show the field/);
      assert.ok((await textOf(page, '[data-path="length_m"] .error')).includes(text));
    }
  });

  test("an error is shown at its field, in either language, until it is mended", async () => {
    const page = await site.open();
    await type(page, "shooter.dexterity", "99");
    await textOf(page, '[data-path="shooter.dexterity"] .error', /^99 .*20/);
    await press(page, "Česky");
    await textOf(page, '[data-path="shooter.dexterity"]', /Obratnost[^]*mimo rozsah/);
    await press(page, "Ukázat pole");
    assert.equal(await page.evaluate(() => document.activeElement.ariaInvalid), "true");
    await type(page, "shooter.dexterity", "3");
    await settled(page);
    assert.equal(await page.$(".error, [aria-invalid=true]"), null);
  });

  test("work comes back with Back, with Undo, and on the next visit", async () => {
    const page = await site.open();
    await type(page, "distance_m", "17");
    await pickExample(page, "kayak");
    await page.evaluate(() => history.back());
    assert.equal(await valueOf(page, "distance_m"), "17");
    await pickExample(page, "k6-duel");
    await page.goto("about:blank");
    await page.goto(site.url);
    assert.equal((await scenarioOf(page)).kind, "k6.fight");
    await press(page, "Undo");
    assert.equal(await valueOf(page, "distance_m"), "17");
    await press(page, "Redo");
    assert.equal((await scenarioOf(page)).kind, "k6.fight");
  });

  test("a double click removes one fighter, nothing moves, and he can be brought back", async () => {
    const page = await site.open();
    await pickExample(page, "party-encounter");
    const before = await names(page);
    const place = () => page.$eval('[aria-label="Add: Fighters"]', (it) => it.getBoundingClientRect().top - it.closest("fieldset").getBoundingClientRect().top);
    const top = await place();
    await press(page, `Remove: ${before[1]}`, "body", 2);
    assert.deepEqual(await names(page), before.toSpliced(1, 1));
    assert.ok(Math.abs((await place()) - top) < 2);
    await press(page, "Undo", ".gap");
    assert.deepEqual(await names(page), before);
  });

  test("after two removals in a row, no other fighter has come under the pointer", async () => {
    const page = await site.open("", PHONE);
    await pickExample(page, "party-encounter");
    const before = await names(page);
    const place = () => page.$eval(`[aria-label="Remove: ${before.at(-1)}"]`, (it) => it.getBoundingClientRect().top - it.closest("fieldset").getBoundingClientRect().top);
    const top = await place();
    for (const name of before.slice(0, 2)) await press(page, `Remove: ${name}`);
    assert.ok(Math.abs((await place()) - top) < 2);
    for (const left of [1, 0]) {
      await press(page, "Undo", ".gap");
      assert.equal((await names(page)).length, before.length - left);
    }
  });

  test("a party's form is a line to each fighter", async () => {
    const page = await site.open("", PHONE);
    await pickExample(page, "party-encounter");
    const height = await page.$eval("#scenario", (it) => it.offsetHeight);
    assert.ok(height < 2 * PHONE.height, `${height} px`);
  });

  test("a number that is cleared is as if it had never been given, in a form and in a fight", async () => {
    const fighters = [{ name: "Ann", weapon: "pistol", dexterity: 4, rounds_left: 2, damage: { lethal: 1 } }, { name: "Bob", weapon: "pistol" }];
    const page = await site.open(linkTo({ kind: "nwod.fight", distance_m: 10, max_turns: 2, initiative: "listed", fighters }));
    const paths = ["fighters.0.dexterity", "fighters.0.rounds_left", "fighters.0.damage.lethal"];
    for (const words of ["Start the fight", "Change: Ann", "The whole sheet"]) await press(page, words);
    for (const path of paths) await type(page, path, "");
    await press(page, "Change", "dialog");
    await textOf(page, "#board", /Ann\s+7\/7\s+ammo 6/);
    await press(page, "Scenario");
    for (const path of ["max_turns", ...paths]) await type(page, path, "");
    assert.match(await settled(page), /Ann wins/);
  });

  test("the Czech page names a field, a value and an item in Czech", async () => {
    const fighters = [{ name: "Kara", weapon: "lasso" }, { name: "Ork" }];
    const page = await site.open(linkTo({ kind: "k6.fight", fighters }, "cs"));
    const error = await settled(page, /Kara › zbraň/);
    assert.ok(error.includes("dýka") && !/`|dagger|fighters/.test(error), error);
    await choose(page, "fighters.0.weapon", "sekera");
    await page.goto(site.url + linkTo({ kind: "k6.fight", fighters: [{ name: "Kara" }, { name: "Ork", immobile: true }], items: [{ name: "Kara's weapon", weapon: "axe" }] }, "cs"));
    for (const words of ["Začít boj", "Další možnosti", "sebrat: zbraň (Kara)"]) await press(page, words);
    await textOf(page, "#log", /„zbraň \(Kara\)“/);
  });

  test("a new name and a removal reach the actions", async () => {
    const page = await site.open();
    await pickExample(page, "bridge-skirmish");
    await type(page, "fighters.3.name", "Grok\n");
    assert.doesNotMatch(JSON.stringify(await scenarioOf(page)), /"orc"/);
    await press(page, "Remove: Grok");
    assert.deepEqual((await scenarioOf(page)).intents.map(({ who }) => who), ["Naria", "goblin"]);
    assert.equal(await page.$(".error"), null);
  });

  test("a newcomer is blank, a third side is told, and the order shows in whom they attack", async () => {
    const page = await site.open();
    await pickExample(page, "k6-duel");
    await press(page, "Add: Fighters");
    await textOf(page, "#lineup", /There are 3 sides/);
    await pickExample(page, "western-duel");
    await press(page, "Add: Fighters");
    await choose(page, "fighters.2.side", "slow");
    assert.doesNotMatch(await textOf(page, "#lineup", /fast → shoot slow/), /sides/);
    await press(page, "Move up: Newcomer");
    await textOf(page, "#lineup", /fast → shoot Newcomer/);
    assert.deepEqual((await scenarioOf(page)).fighters[1], { name: "Newcomer", side: "slow" });
  });

  test("optional tables and weapons of one's own can be added and removed", async () => {
    const page = await site.open();
    await pickExample(page, "axe-against-greataxe");
    await choose(page, "attacker.weapon", "your own");
    await press(page, "More settings", '[data-path="attacker"] > fieldset > .fields > details >');
    await press(page, "Add: Poison");
    await type(page, "attacker.poison.strength", "6");
    const { weapon, poison } = (await scenarioOf(page)).attacker;
    assert.deepEqual([weapon, poison], [{ based_on: "axe" }, { strength: 6, damage: 1 }]);
    await press(page, "Remove: Poison");
    assert.equal((await scenarioOf(page)).attacker.poison, undefined);
  });

  test("a character in the roster outlasts a reload, and joins another scenario with his gun", async () => {
    const page = await site.open();
    const { shooter, weapon } = await scenarioOf(page);
    await press(page, "Keep in the roster");
    await page.reload();
    await pickExample(page, "western-duel");
    for (const words of ["From the roster", `From the roster: ${shooter.name}`]) await press(page, words);
    assert.deepEqual((await scenarioOf(page)).fighters[2], { ...shooter, weapon });
  });
});
