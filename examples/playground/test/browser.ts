// Starts the playground's own server and a headless Chromium.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

export interface Site {
  url: string;
  browser: Browser;
  close(): Promise<void>;
}

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const places = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM ?? places.find((place) => existsSync(place));
  if (!found) throw new Error("Chromium is not on PATH; install it, or set CHROMIUM to its executable");
  return found;
}

export async function startSite(): Promise<Site> {
  const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
  const server = spawn(process.execPath, ["scripts/serve.js"], { env: { ...process.env, PORT: "0" }, stdio: ["ignore", "pipe", "inherit"] });
  const close = async (): Promise<void> => {
    server.kill();
    await browser.close();
  };
  const [output] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  const url = /http:\S+/.exec(String(output))?.[0];
  if (url) return { url, browser, close };
  await close();
  throw new Error("the server did not start");
}
