import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { inEachBrowser, press, textOf, type } from "./browser.js";
import { fitsAPhone, PHONE, pickExample } from "./page.js";

async function answer(page, line: string): Promise<void> {
  await (await page.waitForSelector("#prompt input")).evaluate((box) => (box.focus(), box.select()));
  await page.keyboard.type(`${line}\n`);
}

inEachBrowser("dist", {}, (site) => {
  async function startDuel(size?) {
    const page = await site.open("", size);
    await pickExample(page, "western-duel");
    await press(page, "We throw real dice");
    await press(page, "Start the fight");
    return page;
  }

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
    await page.click("#advice .best");
    while (await page.$("#options")) await page.$eval("#options .primary", (button) => button.click());
    await textOf(page, "#prompt", /over[^]*party wins\s+(yes|no)/);
  });

  test("a fight goes to the command and back, and neither a bad file nor a new one loses it", async () => {
    const page = await startDuel();
    await press(page, "aim");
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
    await press(page, "Back to the previous fight");
    assert.doesNotMatch(await textOf(page, "#log", /takes aim/), /dodges/);
  });
});
