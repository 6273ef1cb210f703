// Nothing is lost without a question or an undo.
import assert from "node:assert/strict";
import { test } from "node:test";
import { play } from "kostky";
import { inEachBrowser, press, reveal, tap, textOf, type } from "./browser.js";
import { answer, linkTo, pickExample, ready, scenarioOf, settled, start } from "./page.js";

const kept = (page) => page.evaluate(() => JSON.parse(localStorage.getItem("kostky.roster")).map(({ sheet }) => sheet));
const KARA = { name: "Kara", side: "party", weapon: "axe", position: -1 };

inEachBrowser("dist", {}, (site) => {
  test("new fights leave the one that is running", async () => {
    const page = await start(await site.open(), "western-duel");
    await press(page, "aim");
    await textOf(page, "#log", /takes aim/);
    for (const example of ["k6-duel", "troll-bridge"]) {
      await press(page, "Scenario");
      await start(page, example, false);
    }
    await page.reload();
    await press(page, "Earlier fights");
    await tap(page, "#fights .bar:last-child p button");
    await textOf(page, "#log", /takes aim/);
  });

  test("the two fights that the first release kept are still there", async () => {
    const page = await site.open();
    const saves = ["Ann", "Bob"].map((name) => play({ kind: "k6.fight", fighters: [{ name }, { name: "orc" }] }).save());
    await page.evaluate((saves) => localStorage.setItem("kostky.fights", JSON.stringify(saves)), saves);
    await page.reload();
    await press(page, "At the table");
    await textOf(page, "#board", /Ann/);
    await page.reload();
    await press(page, "Earlier fights");
    await textOf(page, "#fights", /Bob × orc/);
  });

  test("a namesake in the roster is asked about", async () => {
    const page = await site.open();
    await press(page, "Keep in the roster");
    await type(page, "shooter.dexterity", "5");
    await press(page, "Keep in the roster");
    const [first] = await kept(page);
    assert.notEqual(first.dexterity, 5);
    await press(page, "Keep both");
    assert.deepEqual(await kept(page), [first, { ...first, name: `${first.name} 2`, dexterity: 5 }]);
  });

  test("Back from the table, and past it, keeps the edits", async () => {
    const page = await site.open();
    await pickExample(page, "western-duel");
    for (const words of ["At the table", "Scenario"]) await press(page, words);
    await type(page, "distance_m", "17");
    await press(page, "At the table");
    for (const view of ["#scenario", "main.panel", "#scenario"]) {
      await page.evaluate(() => history.back());
      await page.waitForSelector(view);
    }
    assert.equal((await scenarioOf(page)).distance_m, 17);
  });

  test("a sheet that is open in one tab leaves a wound from another", async () => {
    const page = await start(await site.open(), "western-duel");
    for (const words of ["Change: slow", "The whole sheet", "More settings"]) await press(page, words);
    await type(page, "fighters.1.stamina", "4");
    const other = await site.beside(page);
    await press(other, "At the table");
    await answer(other, "hurt slow 2");
    await textOf(other, "#board", /slow\s+5\/7/);
    await page.bringToFront();
    await textOf(page, "#board", /slow\s+5\/7/);
    await press(page, "Change", "dialog");
    await textOf(page, "#board", /slow\s+7\/9/);
  });

  test("each tab has its own Undo", async () => {
    const page = await site.open();
    const { distance_m } = await scenarioOf(page);
    await type(page, "distance_m", "17");
    const other = await site.beside(page);
    await pickExample(other, "kayak");
    await page.bringToFront();
    await press(page, "Undo");
    assert.equal((await scenarioOf(page)).distance_m, distance_m);
  });

  test("the roster keeps a hero's wounds and place, but not his fall or his side, and works by keyboard", async () => {
    const orc = { name: "orc", side: "orcs", position: -1, physique: 9 };
    const page = await site.open(linkTo({ kind: "k6.fight", fighters: [KARA, orc] }));
    for (const words of ["We throw real dice", "Start the fight"]) await press(page, words);
    for (const line of ["hurt Kara 2", "wait", "floor disarm Kara", "6", "1"]) await answer(page, line);
    while (/success/.test(await ready(page))) await answer(page, "floor disarm");
    await textOf(page, "#board", /floored, unarmed/);
    for (const words of ["Change: Kara", "Keep in the roster"]) await press(page, words);

    await page.goto(site.url + linkTo({ kind: "k6.fight", fighters: [{ name: "Naria", side: "heroes" }, orc] }));
    await settled(page, /heroes/);
    await page.$$eval("summary", (all) => all.find((it) => it.innerText === "From the roster").focus());
    await page.keyboard.press("Enter");
    await page.waitForSelector('[aria-label="From the roster: Kara"]');
    for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
    await reveal(page, "fighters.2");
    const { side, position, hp, weapon, circumstances } = (await scenarioOf(page)).fighters[2];
    assert.deepEqual([side, position, hp, weapon, circumstances], ["heroes", -1, 6, "axe", undefined]);
  });
});
