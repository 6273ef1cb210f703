// The packed tarball, in each set-up that a plugin's author is likely to have.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import * as esbuild from "esbuild";
import examples from "kostky/examples.json";
import schema from "kostky/schema.json";
import * as vite from "vite";
import { inEachBrowser, textOf } from "../../playground/test/browser.js";

const FACES = "9 4 10 8 8 6 2 7";
const SHOWN = new RegExp(`${FACES}; 7.0; sides;`);
const folder = mkdtempSync(join(tmpdir(), "set-ups-"));
after(() => rmSync(folder, { recursive: true }));

await vite.build({ logLevel: "error", build: { outDir: join(folder, "site") } });
const plain = (name) => esbuild.transformSync(readFileSync(`src/${name}.ts`, "utf8"), { loader: "ts" }).code.replace('"kostky"', '"./dist/index.js"').replace("worker.ts", "worker.js");
const UNBUNDLED = { "index.html": readFileSync("index.html", "utf8").replace("src/page.ts", "page.js"), "page.js": plain("page"), "worker.js": plain("worker") };

inEachBrowser(join(folder, "site"), {}, (site) => {
  test("Vite's build", async () => void (await textOf(await site.open(), "body", SHOWN)));

  test("Vite's dev server", async () => {
    const server = await vite.createServer({ logLevel: "error", cacheDir: join(folder, "cache"), server: { host: "127.0.0.1", port: 0 } });
    await server.listen();
    await textOf(await site.open(server.resolvedUrls.local[0]), "body", SHOWN).finally(() => server.close());
  });
});

inEachBrowser("../node_modules/kostky", UNBUNDLED, (site) => {
  test("no bundler at all", async () => void (await textOf(await site.open(), "body", SHOWN)));
});

const node = (...args) => execFileSync(process.execPath, args, { encoding: "utf8" }).trim();
const PRINT = 'console.log(roll("8d10", { seed: 42 }).faces.join(" "))';

test("Node, bundled by esbuild as a module or a script, and run elsewhere", () => {
  for (const [format, ending] of [["esm", "mjs"], ["cjs", "cjs"]]) {
    const outfile = join(folder, `bot.${ending}`);
    esbuild.buildSync({ stdin: { contents: `import { roll } from "kostky"; ${PRINT}`, resolveDir: "." }, bundle: true, platform: "node", format, outfile });
    assert.equal(node(outfile), FACES);
  }
});

test("require, also where Node cannot require a module", () => {
  const flags = process.features.require_module ? ["--no-experimental-require-module"] : [];
  assert.equal(node(...flags, "--input-type=commonjs", "-e", `const { roll } = require("kostky"); ${PRINT}`), FACES);
});

test("a validator takes every example, and names the field of a mistake", () => {
  const validate = new Ajv({ strict: false, allErrors: true, logger: false }).compile(schema);
  for (const { name, scenario } of examples) assert.ok(validate(scenario), name);
  assert.ok(!validate({ kind: "k6.attack", attacker: { finesse: 101 }, target: {} }));
  const ofFields = validate.errors.filter((it) => it.instancePath);
  assert.deepEqual(ofFields.map((it) => `${it.instancePath} ${it.message}`), ["/attacker/finesse must be <= 100"]);
});
