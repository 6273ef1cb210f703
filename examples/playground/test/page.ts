import assert from "node:assert/strict";
import type { Page } from "puppeteer-core";
import { fromHash, toHash } from "../src/link.js";
import { press, textOf } from "./browser.js";

export const PHONE = { width: 360, height: 740 };

export const linkTo = (draft, lang = "en"): string => toHash({ example: "", draft }, lang);

/** Waits for the odds, and gives their text. */
export function settled(page: Page, wanted?: RegExp): Promise<string> {
  return textOf(page, "#odds[aria-busy=false]", wanted);
}

export async function pickExample(page: Page, example: string): Promise<string> {
  await settled(page);
  await page.select("#example", example);
  return settled(page);
}

export async function scenarioOf(page: Page) {
  await settled(page);
  const work = fromHash(await page.evaluate(() => location.hash));
  assert.ok(typeof work === "object");
  return work.draft;
}

export async function fitsAPhone(page: Page, what = ""): Promise<void> {
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= PHONE.width, what);
}

export async function start(page: Page, example: string, hasRealDice = true): Promise<Page> {
  await pickExample(page, example);
  await page.waitForSelector("#start legend + *");
  if (hasRealDice) await press(page, "We throw real dice");
  await press(page, "Start the fight");
  await ready(page);
  return page;
}

/** Waits until the table takes another answer. */
export function ready(page: Page): Promise<string> {
  return textOf(page, "#table[aria-disabled=false] #prompt h2");
}

export async function answer(page: Page, line: string): Promise<void> {
  await ready(page);
  await (await page.waitForSelector("#prompt input")).evaluate((box) => (box.focus(), box.select()));
  await page.keyboard.type(`${line}\n`);
}
