// WebKit has no headless mode that the other tests' driver speaks to, so it gets one round through WebDriver.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { context } from "esbuild";
import { linkTo } from "./page.js";

async function until(attempt) {
  for (const end = Date.now() + 90_000; ; await setTimeout(100)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((done) => server.close(done));
  return port;
}

test("WebKit gives the odds, plays with real dice, and keeps the fight over a reload", async (t) => {
  const [port, server] = [await freePort(), await context({})];
  const driver = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${port}`], { detached: true, stdio: "ignore" });
  t.after(() => (process.kill(-driver.pid), server.dispose()));
  const call = async (path, body) => {
    const { value } = await (await fetch(`http://127.0.0.1:${port}/session${path}`, { method: "POST", body: JSON.stringify(body) })).json();
    assert.equal(value?.error, undefined, `${path} ${JSON.stringify(body)}`);
    return value;
  };
  const { sessionId } = await until(() => call("", { capabilities: {} }));
  const shows = (wanted) => until(async () => assert.match(await call(`/${sessionId}/execute/sync`, { script: "return document.body.innerText", args: [] }), wanted));
  const press = (words) =>
    until(async () => {
      const value = `//*[self::button or self::label][normalize-space()="${words}"][not(ancestor::*[@aria-disabled="true"])]`;
      const [element] = Object.values(await call(`/${sessionId}/element`, { using: "xpath", value }));
      await call(`/${sessionId}/element/${element}/click`, {});
    });

  const site = await server.serve({ servedir: "dist", host: "127.0.0.1", port: 0 });
  const fighters = ["Ann", "Bob"].map((name) => ({ name, weapon: "sword" }));
  await call(`/${sessionId}/url`, { url: `http://127.0.0.1:${site.port}/${linkTo({ kind: "k6.fight", fighters })}` });
  await shows(/Ann wins\s+49\.1/);
  for (const words of ["We throw real dice", "Start the fight", "All the rest by their tactics", "5", "2"]) await press(words);
  await shows(/Bob takes 5/);
  await call(`/${sessionId}/refresh`, {});
  await shows(/Bob\s+3\/8/);
});
