// Runs tests in headless Chromium and Firefox, on a site that is served to this computer only.
import assert from "node:assert/strict";
import { cpSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, afterEach, before, describe } from "node:test";
import { setTimeout } from "node:timers/promises";
import { context } from "esbuild";
import { type Browser, type Frame, launch, type Page, type Viewport } from "puppeteer-core";

const PROGRAMS = { chrome: ["chromium", "chromium-browser", "google-chrome"], firefox: ["firefox", "firefox-esr"] };
const PATIENCE_MS = 90_000;

export interface Site {
  url: string;
  /** Another tab beside that page, with the same storage. */
  beside(page: Page): Promise<Page>;
  /** A page with storage of its own. */
  open(path?: string, size?: Viewport): Promise<Page>;
}

export function startBrowser(name: keyof typeof PROGRAMS): Promise<Browser> {
  const places = PROGRAMS[name].flatMap((program) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, program)));
  const variable = name === "chrome" ? "CHROMIUM" : "FIREFOX";
  const executablePath = process.env[variable] ?? places.find((place) => existsSync(place));
  if (!executablePath) throw new Error(`${PROGRAMS[name][0]} is not on PATH; install it, or set ${variable} to its executable`);
  // Chromium does not start as root with its sandbox.
  const args = ["--disable-gpu", "--disable-quic", "--lang=en-GB", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])];
  return launch({ browser: name, executablePath, args: name === "chrome" ? args : [], timeout: PATIENCE_MS });
}

/** Serves a copy of `folder`, with some `more` files in it. */
export function inEachBrowser(folder: string, more: Record<string, string>, tests: (site: Site) => void): void {
  for (const name of ["chrome", "firefox"] as const) {
    describe(name, () => {
      const [crashes, pages]: [unknown[], Page[]] = [[], []];
      let browser: Browser, server, servedir: string;
      const site: Site = {
        url: "",
        async beside(first) {
          const page = await first.browserContext().newPage();
          page.on("pageerror", (error) => crashes.push(error));
          await page.goto(site.url);
          return page;
        },
        async open(path = "", size = { width: 1280, height: 800 }) {
          const page = await (await browser.createBrowserContext()).newPage();
          page.setDefaultTimeout(PATIENCE_MS);
          page.on("pageerror", (error) => crashes.push(error));
          pages.push(page);
          await page.setViewport(size);
          await page.goto(new URL(path, site.url).href);
          return page;
        },
      };
      before(async () => {
        servedir = mkdtempSync(join(tmpdir(), "site-"));
        cpSync(folder, servedir, { recursive: true });
        for (const [file, text] of Object.entries(more)) writeFileSync(join(servedir, file), text);
        [browser, server] = await Promise.all([startBrowser(name), context({})]);
        site.url = `http://127.0.0.1:${(await server.serve({ servedir, host: "127.0.0.1", port: 0 })).port}/`;
      });
      afterEach(async () => {
        for (const page of pages.splice(0)) await page.browserContext().close();
        // Firefox reports a download that a reload has cut short.
        assert.deepEqual(crashes.splice(0).filter((error) => !String(error).includes("AbortError")), []);
      });
      after(async () => {
        await Promise.all([browser?.close(), server?.dispose()]);
        rmSync(servedir, { recursive: true });
      });
      tests(site);
    });
  }
}

/** Waits until the element's text matches, and gives it. */
export async function textOf(page: Page | Frame, selector: string, wanted = /^/): Promise<string> {
  for (const end = Date.now() + PATIENCE_MS; ; await setTimeout(30)) {
    const text = await page.evaluate((it) => document.querySelector<HTMLElement>(it)?.innerText, selector);
    if (text !== undefined && wanted.test(text)) return text;
    if (Date.now() > end) assert.fail(`${selector} has ${text}, and not ${wanted}`);
  }
}

/**
 * Clicks the button or the fold that has these words or this label. Results arrive at any time and move things, so one
 * click is made in the page itself. Two in a row are the mouse's, which is what tells them from two presses.
 */
export async function press(page: Page | Frame, words: string, within = "body", count = 1): Promise<void> {
  const find = (words: string, within: string, clicks: boolean) => {
    const all = [...document.querySelectorAll<HTMLElement>(`${within} :is(button, summary, .switch)`)];
    const found = all.find((it) => !it.matches(":disabled, [aria-disabled=true] *") && [it.innerText.trim(), it.ariaLabel].includes(words));
    found?.scrollIntoView({ block: "center" });
    found?.focus();
    if (clicks) found?.click();
    return found;
  };
  const found = await page.waitForFunction(find, { polling: 30 }, words, within, count === 1);
  if (count > 1) await found.asElement().click({ count });
}

/** Clicks the first of these that there is, once there is any. */
export async function tap(page: Page, ...selectors: string[]): Promise<void> {
  const click = (selectors: string[]) => {
    const found = selectors.map((it) => document.querySelector<HTMLElement>(`${it}:not([aria-disabled=true] *)`)).find(Boolean);
    found?.scrollIntoView({ block: "nearest" });
    found?.click();
    return found;
  };
  await page.waitForFunction(click, { polling: 30 }, selectors);
}

/** Unfolds the fighters that a field is in. */
export async function reveal(page: Page | Frame, path: string): Promise<void> {
  const unfolded = (path: string) => {
    const folds = [...document.querySelectorAll<HTMLElement>("[data-entry]")].filter((it) => `${path}.`.startsWith(`${it.dataset.entry}.`));
    folds.forEach((it) => it.querySelector<HTMLElement>(":scope > details:not([open]) > summary")?.click());
    return document.querySelector(`[data-path="${path}"]`);
  };
  await page.waitForFunction(unfolded, { polling: 30 }, path);
}

/** Types over what a field has, key by key. */
export async function type(page: Page, path: string, text: string): Promise<void> {
  await reveal(page, path);
  const box = await page.waitForSelector(`[data-path="${path}"] input`);
  await box.evaluate((it) => (it.focus(), it.select()));
  await page.keyboard.press("Backspace");
  await page.keyboard.type(text);
}

/** Chooses by its words from a field's menu, or from the one within a selector. */
export async function choose(page: Page | Frame, path: string, words: string): Promise<void> {
  if (/^[\w.]+$/.test(path)) await reveal(page, path);
  const menu = await page.waitForSelector(/^[\w.]+$/.test(path) ? `[data-path="${path}"] select` : `${path} select`);
  const value = await menu.evaluate((it, words) => [...it.options].find((option) => option.text === words)?.value, words);
  assert.ok(value !== undefined, `${path} has no ${words}`);
  await menu.select(value);
}
