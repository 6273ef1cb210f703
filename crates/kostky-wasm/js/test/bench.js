// The size of what a page loads, and the time of a rolled shot from an object in to an object out.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { roll } from "kostky";

const dist = new URL(".", import.meta.resolve("kostky/schema.json"));
for (const ending of [".wasm", ".js"]) {
  // `packed.js` is the module again, and a page loads one or the other.
  const files = readdirSync(dist, { recursive: true }).filter((file) => file.endsWith(ending) && !/^cjs|packed/.test(file));
  const gzipped = gzipSync(Buffer.concat(files.map((file) => readFileSync(new URL(file, dist)))), { level: 9 });
  console.log(`${ending}: ${(gzipped.length / 1000).toFixed(0)} kB gzipped`);
}

const shot = { kind: "nwod.shot", shooter: { firearms: 2 }, target: { armor: 1 }, weapon: "pistol", distance_m: 10 };
const CALLS = 2000;

const rounds = Array.from({ length: 9 }, () => {
  const start = performance.now();
  let hits = 0;
  for (let seed = 0; seed < CALLS; seed++) hits += roll(shot, { seed }).measures.hits;
  assert.ok(Math.abs(hits / CALLS - 0.76) < 0.04);
  return ((performance.now() - start) * 1000) / CALLS;
}).sort((a, b) => a - b);

console.log(`a rolled shot: ${rounds[4].toFixed(1)} µs (the median of ${rounds.length} rounds)`);
