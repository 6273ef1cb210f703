// The time of a rolled shot, from an object in to an object out.
import assert from "node:assert/strict";

import { roll } from "kostky";

const shot = { kind: "nwod.shot", shooter: { firearms: 2 }, target: { armor: 1 }, weapon: "pistol", distance_m: 10 };
const CALLS = 10_000;

const rounds = Array.from({ length: 9 }, () => {
  const start = performance.now();
  let hits = 0;
  for (let seed = 0; seed < CALLS; seed++) hits += roll(shot, { seed }).measures.hits;
  assert.ok(Math.abs(hits / CALLS - 0.76) < 0.02);
  return ((performance.now() - start) * 1000) / CALLS;
}).sort((a, b) => a - b);

console.log(`a rolled shot: ${rounds[4].toFixed(1)} µs (the median of ${rounds.length} rounds)`);
