import assert from "node:assert/strict";
import { test } from "node:test";
import { type Pmf, toBins } from "../src/odds/bins.js";

test("columns span both series, gaps included, without the unseen tail", () => {
  const bins = toBins([[[0, 0.5], [2, 0.5]], [[1, 0.9999], [90, 0.0001]]]);
  assert.deepEqual(bins.map((bin) => [bin.from, ...bin.chances]), [[0, 0.5, 0], [1, 0, 0.9999], [2, 0.5, 0]]);
});

test("many outcomes share columns and lose no chance", () => {
  const d100: Pmf = Array.from({ length: 100 }, (_, index) => [index + 1, 0.01]);
  const bins = toBins([d100]);
  assert.equal(bins.length, 34);
  assert.ok(Math.abs(bins.reduce((sum, bin) => sum + (bin.chances[0] ?? 0), 0) - 1) < 1e-12);
});
