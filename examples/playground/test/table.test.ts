import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { choose, inEachBrowser, press, tap, textOf, type } from "./browser.js";
import { answer, fitsAPhone, linkTo, PHONE, pickExample, ready, start } from "./page.js";

const FRAMED = { "framed.html": '<iframe src="index.html" sandbox="allow-scripts allow-same-origin" width="1200" height="700"></iframe>' };

inEachBrowser("dist", FRAMED, (site) => {
  const startDuel = async (size?) => start(await site.open("", size), "western-duel");

  test("a duel is played on a phone with real dice, undo and a reload", async () => {
    const page = await startDuel(PHONE);
    await textOf(page, "#chances", /fast wins\s+8\d/);
    await press(page, "shoot slow");
    await answer(page, "8 3");
    await textOf(page, "#prompt .error", /4 faces/);
    await answer(page, "8359");
    await press(page, "1");
    await textOf(page, "#board", /slow\s+4\/7\s+shock 3/);
    await textOf(page, "#chances[aria-busy=false]", /fast wins\s+9\d/);
    await fitsAPhone(page);
    await page.reload();
    await textOf(page, "#log", /\[8\] 3 5 \[9\]/);
    await press(page, "Undo");
    await textOf(page, "#prompt h2", /damage/);
    await textOf(page, "#board", /slow\s+7\/7/);
  });

  test("reinforcements join, and the game master changes a sheet", async () => {
    const page = await startDuel();
    await press(page, "Reinforcements");
    await type(page, "fighters.2.name", "Wolf\n");
    await press(page, "Join the fight");
    await press(page, "Change: Wolf");
    await press(page, "The whole sheet");
    await press(page, "More settings", "dialog");
    await type(page, "fighters.2.stamina", "44");
    await press(page, "Change", "dialog");
    await textOf(page, '[data-path="fighters.2.stamina"] .error', /out of range/);
    await type(page, "fighters.2.stamina", "4");
    await press(page, "Change", "dialog");
    await textOf(page, "#board", /Wolf\s+9\/9/);
  });

  test("a k6 party fights to the end, with advice on the way", async () => {
    const page = await site.open();
    await pickExample(page, "party-encounter");
    await press(page, "raiders");
    await press(page, "Start the fight");
    await press(page, "Advise me");
    await textOf(page, "#advice .best", /: \d+(\.\d)?%/);
    await tap(page, "#advice .best");
    while ((await ready(page)) && (await page.$("#options"))) await tap(page, "#options .primary");
    await textOf(page, "#prompt h2", /(wins|has won) after \d+ round/);
  });

  test("a fight goes to the command and back, and neither a bad file nor a new one loses it", async () => {
    const page = await startDuel();
    await press(page, "aim");
    await textOf(page, "#log", /takes aim/);
    await page.evaluate("HTMLAnchorElement.prototype.click = () => {}; URL.createObjectURL = (blob) => void (window.saved = blob.text())");
    await press(page, "Save to a file");
    const folder = mkdtempSync(join(tmpdir(), "plays-"));
    const file = join(folder, "play.json");
    writeFileSync(file, await page.evaluate("window.saved"));
    execFileSync(process.env.KOSTKY ?? "../../target/release/kostky", ["play", file], { input: "dodge\n" });
    const saved = readFileSync(file, "utf8");
    for (const [name, text, wanted] of [["cut.json", saved.slice(0, 99), /cut\.json: /], ["whole.json", `\ufeff${saved}`, /Slow dodges/]]) {
      writeFileSync(join(folder, name), text);
      await (await page.$("input[type=file]")).uploadFile(join(folder, name));
      await textOf(page, "main", wanted);
    }
    rmSync(folder, { recursive: true });
    await press(page, "Earlier fights");
    await tap(page, "#fights p button");
    await textOf(page, "#log", /takes aim[^\n]*$/);
  });

  test("where a download is not let through, the text can be copied and pasted", async () => {
    const page = await site.open("framed.html");
    const frame = await page.waitForFrame((it) => it.url().includes("index.html"));
    await textOf(frame, "#odds[aria-busy=false]");
    await frame.select("#example", "k6-duel");
    for (const words of ["Start the fight", "wound average", "Save to a file", "If no file came, copy this text"]) await press(frame, words);
    const saved = await (await frame.waitForSelector("#as-text")).evaluate((it) => it.value);
    const other = await site.open();
    for (const words of ["At the table", "Or paste its text"]) await press(other, words);
    await (await other.waitForSelector("#pasted")).evaluate((it, text) => ((it.value = text), it.dispatchEvent(new Event("input"))), saved);
    await textOf(other, "#prompt h2", /Average, what now/);
  });

  test("a double tap enters one die, an empty OK none, and an undo can be redone", async () => {
    const page = await start(await site.open("", PHONE), "k6-duel");
    await press(page, "All the rest by their tactics");
    await press(page, "4", "#dice", 2);
    assert.match(await ready(page), /^average/);
    assert.deepEqual(await page.$eval("#prompt form", (it) => [it.querySelector("input").inputMode, it.querySelector("button").disabled]), ["numeric", true]);
    await answer(page, "");
    // A numeric keypad has a comma and no space, and sends no key that says which it is.
    await page.$eval("#prompt input", (it) => ((it.value = "2,"), it.dispatchEvent(new InputEvent("input", { inputType: "insertCompositionText" }))));
    await press(page, "OK");
    const told = await textOf(page, "#latest", /Average takes/);
    await press(page, "Undo");
    await textOf(page, "#prompt h2", /^average/);
    await page.reload();
    await press(page, "Redo");
    assert.equal(await textOf(page, "#latest", /Average takes/), told);
  });

  test("a round of three against four takes at most 16 taps, with the last result in view", async () => {
    const page = await site.open(linkTo({ kind: "k6.fight", fighters: [{ name: "hero", count: 3, weapon: "sword" }, { name: "orc", count: 4, weapon: "axe" }] }), PHONE);
    for (const words of ["We throw real dice", "Start the fight", "wound orc 1", "wound orc 2", "wound orc 3", "All the rest by their tactics"]) await press(page, words);
    let taps = 4;
    for (; (await ready(page)) && !(await textOf(page, "#latest")).includes("Round 2"); taps++) {
      const isInView = (selector) => page.$eval(selector, (it) => it.getBoundingClientRect().top >= 0 && it.getBoundingClientRect().bottom <= innerHeight - 60);
      await tap(page, `#dice :nth-child(${(taps % 6) + 1})`, "#options .primary");
      await ready(page);
      assert.ok((await isInView("#latest p:last-child")) && (await isInView("#prompt .bar")));
    }
    assert.ok(taps <= 16, `${taps} taps`);
  });

  test("advice in words leaves the page alive, and can be cancelled", async () => {
    const page = await startDuel();
    await answer(page, "advise trials=100000000 budget=1");
    await page.waitForSelector("#working", { visible: true });
    await page.$eval("#working button", (it) => it.click());
    await answer(page, "advise only=shoot,aim");
    await textOf(page, "#advice", /shoot slow: \d+/);
  });

  test("the map has a scale, and no name lies over another", async () => {
    const fighters = [0, 0, 0.5, 1, 30].map((x, at) => ({ name: `Gunman no. ${at}`, side: `side ${"ab"[at % 2].repeat(4)}`, weapon: "pistol", position: [x, at / 4] }));
    const page = await site.open(linkTo({ kind: "nwod.fight", fighters }), PHONE);
    await press(page, "Start the fight");
    await page.waitForSelector("#positions");
    const texts = await page.$$eval("#positions text", (all) => all.map((it) => ({ text: it.textContent, ...it.getBoundingClientRect().toJSON() })));
    assert.equal(texts.at(-1).text, "10 m");
    const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top + 4 < b.bottom && b.top + 4 < a.bottom;
    assert.deepEqual(texts.filter((a) => texts.some((b) => overlap(a, b))), []);
  });

  test("a fight plays on past its limit, ends in a headline, and leads to the next", async () => {
    const gunman = (name) => ({ name, weapon: "pistol" });
    const page = await site.open(linkTo({ kind: "nwod.fight", distance_m: 10, max_turns: 1, initiative: "listed", fighters: [gunman("Ann"), gunman("Bob")] }));
    for (const words of ["Start the fight", "Act only after", "Act only after Bob", "aim", "aim", "Play on", "Change: Ann"]) await press(page, words);
    await type(page, "initiative", "30");
    await press(page, "Set the initiative");
    await textOf(page, "#board", /Ann[^]*initiative 30/);
    await press(page, "Change: Ann");
    await choose(page, "points", "bashing");
    for (const words of ["Hurt", "Change: Bob", "Gives up"]) await press(page, words);
    await textOf(page, "#prompt h2", /Ann wins after 2 turns/);
    await press(page, "Scenario");
    await type(page, "fighters.1.name", "Cyril\n");
    for (const words of ["At the table", "Next fight"]) await press(page, words);
    await textOf(page, "#board", /Ann\s+6\/7[^]*Cyril\s+7\/7/);
  });

  test("a whole day on a phone, in Czech, with real dice, five improvisations and a reload", async () => {
    const page = await site.open("#lang=cs", PHONE);
    await pickExample(page, "goblin-caves");
    for (const words of ["Házíme skutečnými kostkami", "Začít boj", "Upravit: goblin 1", "Nastavit", "Upravit: goblin 2", "Další takový", "Upravit: Naria", "Zranit"]) await press(page, words);
    for (const line of ["kryt Kara", "goblin 3 se vzdává", "hoď 2k6", "vypít lektvar"]) await answer(page, line);
    for (let taps = 0; (await ready(page)) && (await page.$("#prompt form")); taps++) {
      if (taps === 12) await page.reload();
      // The party is in luck.
      await tap(page, `#dice :nth-child(${/^(Gorondar|Naria|Kara)/.test(await ready(page)) ? 6 : 1})`, "#dice :last-child", "#by-tactics", "#options .primary");
    }
    assert.match(await ready(page), /^Družina přečkává den/);
    const story = await textOf(page, "#log");
    assert.match(story, /písek v očích[^]*Goblin 4 se přidává[^]*Naria ztrácí 1[^]*Kara se kryje[^]*se vzdává[^]*Hod 2d6[^]*„lektvary“[^]*psinec[^]*síň/);
    assert.doesNotMatch(await textOf(page, "main"), /[`_{⟦]|'s |\b(hp|the|weapon|potions)\b/);
    await fitsAPhone(page);
  });
});
