// Runs against the installed tarball. KOSTKY names the native command, to compare with.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { test } from "node:test";

import { advise, calc, KostkyError, label, odds, play, presets, roll, rollWith, rows, sensitivity, set, simulate } from "kostky";

const require = createRequire(import.meta.url);
const examples = require("kostky/examples.json");
const shot = { kind: "nwod.shot", shooter: { firearms: 2 }, target: {}, weapon: "pistol", distance_m: 10 };

function native(verb, scenario, ...flags) {
  const input = JSON.stringify(scenario);
  return JSON.parse(execFileSync(process.env.KOSTKY, [verb, "-", "--json", ...flags], { input, maxBuffer: 1 << 26 }));
}

test("what a release has exported is there still", async () => {
  const kostky = await import("kostky");
  const released = "KostkyError calc init label measureLabel odds presets roll rollWith simulate toFoundryRolls";
  for (const name of released.split(" ")) assert.equal(typeof kostky[name], "function", name);
  for (const file of ["examples.json", "kostky.wasm", "package.json", "schema.json"]) assert.ok(require.resolve(`kostky/${file}`));
});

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
  await assert.rejects(rollWith(shot, () => [], { faces: 5 }), { code: "wrong-type", path: "faces" });
});

test("the host's dice are for the scenario as it was, whatever the seed", async () => {
  const live = structuredClone(shot);
  const thrower = ({ count }) => {
    live.shooter.firearms++;
    return Array(count).fill(8);
  };
  const rolled = await rollWith(live, thrower, { seed: 42 });
  assert.deepEqual(rolled, roll(shot, { faces: Array(10).fill(8) }));
});

test("an error in the options is in their language", () => {
  assert.throws(() => roll("1d6", { lang: "cs", seed: 1.5 }), /sem nepatří/);
  assert.throws(() => roll("1d6", { lang: "cs", seed: Symbol() }), /nejsou prostá data/);
  assert.throws(() => odds(shot, { budget: 2 ** 32 + 1 }), /4294967297 is out of range/);
});

test("state goes from one call into the next", () => {
  const miss = { faces: [1, 1, 1, 1] };
  const next = { ...shot, ...roll(shot, miss).state };
  assert.equal(roll(next, miss).state.shooter.rounds_left, 4);
});

test("events are keys with parameters, and are worded", () => {
  const [first] = roll(shot, { faces: [1, 1, 1, 1] }).events;
  assert.deepEqual([first.key, first.params], ["nwod.shoots", { who: "shooter", target: "target", bullets: 1 }]);
  assert.match(first.text, / shoots at /);
  assert.equal(label("nwod.shot", "distance_m", { lang: "cs" }), "vzdálenost (m)");
  assert.deepEqual(presets()["k6.spell"][0], { name: "blue-lightning", label: "blue lightning" });
});

test("any name and any number crosses both ways", () => {
  for (const name of ["Žofie 🎲", "\ufeffAnn", "__proto__", 'a"\\\0b', "x".repeat(1000)]) {
    const fight = { kind: "k6.fight", fighters: [{ name, position: -2.25 }, { name: "Bob" }], max_rounds: 2 };
    assert.deepEqual(roll(fight, { seed: 2 ** 53 - 1 }), native("roll", fight, `--seed=${2 ** 53 - 1}`));
  }
  assert.equal(roll("-3000000000 * 1d1").measures.total, -3e9);
  assert.deepEqual(roll("2d6", { faces: Uint8Array.of(3, 4), seed: undefined }).faces, [3, 4]);
  assert.deepEqual(calc({ toJSON: () => shot }), calc(shot));
  assert.deepEqual(calc({ ...shot, shooter: new (class { firearms = 2; })() }, null), calc(shot));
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
    [shot, { seed: 2 ** 60 }, "inexact-number", "seed"],
    ["1d4 + 9007199254740992", {}, "inexact-number", ""],
    [shot, 42, "wrong-type", "options"],
    [{ ...shot, shooter: Promise.resolve({}) }, {}, "syntax", "shooter"],
    [{ ...shot, shooter: Object.create({ firearms: 2 }) }, {}, "syntax", "shooter"],
    [{ ...shot, shooter: new (class { get firearms() { return 2; } })() }, {}, "syntax", "shooter"],
    [{ ...shot, shooter: new Map([["firearms", 2]]) }, {}, "wrong-type", "shooter"],
    [{ ...shot, shooter: { firearms: () => 2 } }, {}, "syntax", "shooter.firearms"],
    [{ ...shot, target: { name: "\ud83c" } }, {}, "encoding", "target.name"],
    [shot, { faces: new Uint8Array(1 << 20) }, "too-large", ""],
  ]) {
    assert.throws(() => roll(input, options), (error) => error instanceof KostkyError && error.code === code && error.path === path, code);
  }
});

test("an error keeps its fields through postMessage and JSON, and is one again after", () => {
  assert.throws(() => roll("2d6 + 1d0"), (error) => {
    for (const copy of [structuredClone(error), JSON.parse(JSON.stringify(error))]) {
      const { code, path, message, span } = new KostkyError(copy);
      assert.deepEqual([code, path, message, span], ["sides", "expression", error.message, error.span]);
    }
    return error instanceof Error && /^KostkyError: expression/.test(String(error)) && error.stack.includes("package.test.js");
  });
});

test("100,000 calls, good and bad, do not grow its memory", () => {
  const both = (seed) => {
    assert.ok(roll(shot, { seed }).faces.length >= 4);
    assert.throws(() => roll({ ...shot, weapon: `gun ${seed}` }), KostkyError);
  };
  for (let seed = 0; seed < 500; seed++) both(seed);
  // It holds the module's memory, and other buffers that come and go.
  const before = process.memoryUsage().external;
  for (let seed = 0; seed < 50_000; seed++) both(seed);
  assert.ok(process.memoryUsage().external - before < 1_000_000);
});

test("a play that takes every first option, and is restored at each, ends as a roll does", () => {
  for (const { name, scenario } of examples.filter((example) => example.scenario.kind.endsWith(".fight"))) {
    let fight = play(scenario, { seed: 7 });
    while (fight.reply.needs) {
      fight.send({ choose: fight.reply.needs.options[0] });
      fight = play(fight.save());
    }
    const rolled = roll(scenario, { seed: 7 });
    assert.deepEqual([fight.reply.measures, fight.send({ log: {} }).story], [rolled.measures, rolled.story], name);
  }
});

test("a play takes words and real dice, refuses in its language, and is a scenario once saved", () => {
  const { scenario } = examples.find((example) => example.name === "western-duel");
  const duel = play(scenario, { lang: "cs", control: ["fast"], dice: "mine" });
  const before = duel.reply;
  assert.throws(() => duel.send({ faces: [3] }), { name: "KostkyError", code: "needs-choice", message: /volba/ });
  assert.deepEqual(duel.reply, before);
  assert.equal(duel.send("střelba slow").needs.kind, "dice");
  duel.send({ successes: 9 });
  assert.ok(Math.abs(odds(JSON.parse(duel.save())).measures["wins.fast"].mean - 1) < 1e-9);
  assert.deepEqual(duel.send({ undo: 2 }).needs, before.needs);
  assert.throws(() => play(duel.save().slice(0, -9)), { code: "syntax" });
});

test("advice is the command's, exact or simulated, and its options can be played", () => {
  const fight = (name) => examples.find((example) => example.name === name).scenario;
  const duel = { ...fight("western-duel"), distance_m: 25, max_turns: 7 };
  const exact = advise(duel, { for: "fast", only: ["shoot", "aim"] });
  const natively = native("advise", duel, "--for=fast", "--only=shoot,aim");
  assert.ok(exact.method === "exact" && Math.abs(exact.value - natively.value) < 1e-12 && exact.value > exact.tactic);
  const party = fight("party-encounter");
  assert.deepEqual(advise(party, { for: "party", trials: 2000, seed: 1 }), native("advise", party, "--for=party", "--trials=2000", "--seed=1"));

  const played = play(duel, { control: ["fast"], seed: 1 });
  const [best] = played.send({ advise: { only: ["shoot", "aim"] } }).advise.options;
  assert.equal(best.label, exact.options[0].label);
  assert.equal(played.send({ choose: best }).events[0].params.who, "fast");
});

test("variants, questions, versions, data and look-ups are the command's", () => {
  const shot = examples.find((example) => example.name === "pistol-shot").scenario;
  const asked = { ...shot, variant: { shock: false }, ask: { bad: "@damage >= 5" }, given: "@hits > 0", compare: [{ name: "far", distance_m: 40 }] };
  const [here, natively] = [odds(asked), native("odds", asked)];
  assert.deepEqual([here.variant, here.versions[0].labels[1]], [{ shock: false }, "far"]);
  assert.ok(Math.abs(here.measures.bad.mean - natively.measures.bad.mean) < 1e-12 && Math.abs(here.given - natively.given) < 1e-12);
  assert.equal(calc({ kind: "notation", expression: "floor(@str.mod * 1.5)", data: { str: { mod: 3 } } }).values.total, 4);
  assert.equal(calc("950 m").values.bonus, 60);
  assert.throws(() => calc({ ...shot, include: ["party.toml"] }), { code: "include-needs-a-file" });
});

test("odds take a tolerance, and fall back on a simulation if asked", () => {
  const duel = { ...examples.find((example) => example.name === "western-duel").scenario, compare: null };
  const rough = odds(duel, { tolerance: 0.01, budget: 100_000 });
  assert.ok(rough.method === "exact" && rough.unresolved > 1e-4 && rough.unresolved <= 0.01);
  const [first, second] = [1, 2].map(() => odds(duel, { budget: 100, or_simulate: true, trials: 100 }));
  assert.ok(first.method === "simulated" && first.seed !== second.seed);
});

test("a day has a verdict, rows, a sensitivity and relative settings", () => {
  const day = examples.find(({ name }) => name === "goblin-caves").scenario;
  const options = { seed: 1, trials: 1000 };
  assert.equal(simulate(day, { ...options, verdict: true }).verdict[0].label, "party wins");
  assert.deepEqual(set(day, "fighters.party.finesse+=1").fighters.map(({ finesse }) => finesse), [3, 4, 3]);
  const table = rows(day, { ...options, measures: ["wins"] });
  assert.deepEqual([table.columns, table.rows.length], [["wins.party"], 1000]);
  assert.deepEqual(sensitivity(shot, "hits", options), native("simulate", shot, "--sensitivity=hits", "--seed=1", "--trials=1000"));
});

test("a day's verdict asks who bleeds to death, and running out of budget for that is no trap", () => {
  const party = [{ name: "Ann", firearms: 3, weapon: "pistol" }, { name: "Bob", firearms: 2, weapon: "shotgun" }];
  const encounters = [1, 2].map((count) => ({ name: `street ${count}`, fighters: [{ name: "thug", count, firearms: 1, weapon: "pistol" }] }));
  const day = { kind: "nwod.day", distance_m: 10, fighters: party, encounters };
  assert.ok(simulate(day, { trials: 20_000, seed: 1, verdict: true }).verdict.some(({ label }) => /dies/.test(label)));
  assert.throws(() => odds(day, { budget: 20_000, measures: ["dies"] }), { code: "over-budget" });
});

test("a game master improvises, and takes it back and forth", () => {
  const fight = play({ kind: "k6.fight", fighters: [{ name: "Kara", weapon: "axe" }, { name: "orc" }] }, { seed: 1 });
  fight.send({ hurt: { who: "Kara", points: 2 } });
  fight.send({ circumstance: { who: "Kara", what: "floored" } });
  fight.send({ undo: 2 });
  assert.deepEqual([fight.requests, fight.undone], [0, 2]);
  assert.deepEqual(fight.send({ redo: 2 }).board[0].notes, [fight.improvisations.circumstances.floored]);
  const [{ hp, circumstances }] = fight.sheets();
  assert.deepEqual([hp, circumstances], [6, []]);
});
