import assert from "node:assert/strict";
import type { Page } from "puppeteer-core";
import { fromHash } from "../src/link.js";
import { textOf } from "./browser.js";

export const PHONE = { width: 360, height: 740 };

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
