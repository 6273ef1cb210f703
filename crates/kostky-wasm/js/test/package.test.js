// Runs against the installed tarball. KOSTKY names the native command, to compare with.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { test } from "node:test";

import { calc, KostkyError, label, memoryBytes, odds, presets, roll, rollWith, simulate, toFoundryRolls } from "kostky";

const examples = createRequire(import.meta.url)("kostky/examples.json");
const shot = { kind: "nwod.shot", shooter: { firearms: 2 }, target: {}, weapon: "pistol", distance_m: 10 };

function native(verb, scenario, ...flags) {
  const input = JSON.stringify(scenario);
  return JSON.parse(execFileSync(process.env.KOSTKY, [verb, "-", "--json", ...flags], { input, maxBuffer: 1 << 26 }));
}

test("every verb returns what the native command prints", () => {
  for (const { name, scenario } of examples) {
    assert.deepEqual(calc(scenario), native("calc", scenario), name);
    assert.deepEqual(roll(scenario, { seed: 42, lang: "cs" }), native("roll", scenario, "--seed=42", "--lang=cs"), name);
    assert.deepEqual(simulate(scenario, { seed: 1, trials: 5000 }), native("simulate", scenario, "--seed=1", "--trials=5000"), name);
  }
  assert.deepEqual(odds(shot), native("odds", shot));
});

test("a seed gives the pinned faces, as a number, a text or a bigint", () => {
  for (const seed of [42, "42", 42n]) assert.deepEqual(roll("8d10", { seed }).faces, [9, 4, 10, 8, 8, 6, 2, 7]);
  assert.notEqual(roll("1d6").seed, roll("1d6").seed);
});

test("the host supplies the faces wave by wave", async () => {
  const waves = [[10, 8, 3, 1], [9], [8, 8, 2, 2, 2, 7]];
  const asked = [];
  const rolled = await rollWith(shot, async ({ count, sides, purpose, who }) => {
    asked.push(`${who} ${purpose} ${count}d${sides}`);
    return waves.shift();
  });
  assert.deepEqual(asked, ["shooter hit 4d10", "shooter hit 1d10", "shooter damage 6d10"]);
  assert.equal(rolled.measures.damage, 5);
  await assert.rejects(rollWith(shot, () => []), { code: "wrong-count" });
});

test("state goes from one call into the next", () => {
  const miss = { faces: [1, 1, 1, 1] };
  const next = { ...shot, ...roll(shot, miss).state };
  assert.equal(roll(next, miss).state.shooter.rounds_left, 4);
});

test("events are keys with parameters, and are worded", () => {
  const [first] = roll(shot, { faces: [1, 1, 1, 1] }).events;
  assert.deepEqual([first.key, first.params], ["nwod.shoots", { who: "shooter", target: "target", bullets: 1 }]);
  assert.match(first.text, /fires 1 bullet/);
  assert.equal(label("nwod.shot", "distance_m", { lang: "cs" }), "vzdálenost (m)");
  assert.deepEqual(presets()["k6.spell"][0], { name: "blue-lightning", label: "blue lightning" });
});

test("Foundry's dice add up to our totals", () => {
  const inputs = [shot, "4d6kh3", "4dF", "3d6!!min3", "6d10cs>7df", "5d6cf", "2k6+", "4kz", "{1d8, 1d6}"];
  for (let seed = 0; seed < 200; seed++) {
    for (const { total, terms, formula } of inputs.flatMap((input) => toFoundryRolls(roll(input, { seed })))) {
      const active = terms[0].results.filter((die) => die.active);
      assert.equal(active.reduce((sum, die) => sum + (die.count ?? die.result), 0), total, formula);
    }
  }
});

test("bad input throws an error with a code and a path", () => {
  const circular = {};
  circular.self = circular;
  for (const [input, options, code, path] of [
    [{ ...shot, distance_m: NaN }, {}, "out-of-range", "distance_m"],
    [{ ...shot, shooter: { dexterty: 3 } }, {}, "unknown-field", "shooter.dexterty"],
    [shot, { faces: [264] }, "impossible-face", "faces"],
    [shot, { sead: 1 }, "unknown-field", "sead"],
    [shot, { seed: -1 }, "number-does-not-fit", "seed"],
    ["1d0", {}, "sides", "expression"],
    [undefined, {}, "not-a-scenario", ""],
    [circular, {}, "syntax", ""],
  ]) {
    assert.throws(() => roll(input, options), (error) => error instanceof KostkyError && error.code === code && error.path === path, code);
  }
});

test("100,000 calls, good and bad, do not grow its memory", () => {
  const both = (seed) => {
    assert.ok(roll(shot, { seed }).faces.length >= 4);
    assert.throws(() => roll({ ...shot, weapon: `gun ${seed}` }), KostkyError);
  };
  for (let seed = 0; seed < 500; seed++) both(seed);
  const before = memoryBytes();
  for (let seed = 0; seed < 50_000; seed++) both(seed);
  assert.equal(memoryBytes(), before);
});
