import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";
import type { NwodShotScenario } from "kostky";
import { MODULE, openTable, readJson, type Setup, StandInRoll, type Table } from "./stand-in.js";

const SHOT = "/kostky shot shooter=Žofie shooter.firearms=2 target=Bob weapon=pistol distance_m=7,5";

async function post(line: string, setup: Setup = {}): Promise<Table["messages"][number]> {
  const table = await openTable(setup);
  assert.equal(await table.type(line), true);
  assert.deepEqual(table.notices, []);
  assert.ok(table.messages[0]);
  return table.messages[0];
}

async function notice(line: string, setup: Setup = {}): Promise<string> {
  const table = await openTable(setup);
  await table.type(line);
  assert.deepEqual(table.messages, []);
  return table.notices.join();
}

for (const generation of [13, 14]) {
  test(`v${generation}: a shot is a card with real rolls`, async () => {
    const { content, rolls } = await post(SHOT, { generation });
    assert.match(content, /Žofie.*Firearms 2/);
    assert.ok(rolls[0] instanceof StandInRoll);
    assert.match(rolls[0].data.formula, /^\d+d10/);
  });

  test(`v${generation}: a k6 attack rolls for both sides`, async () => {
    const line = '/kostky attack attacker="Old Tom" attacker.weapon=axe attacker.weapon.bonus=1 target=47 mutual=true';
    const { content, rolls } = await post(line, { generation });
    assert.match(content, /Old Tom attacks 47, who fights back/);
    assert.equal(rolls.length, 2);
  });

  test(`v${generation}: notation keeps its comparison signs`, async () => {
    const { content, rolls } = await post("/kostky 5d10cs>=1 + 2", { generation });
    assert.match(content, /<dd>7<\/dd>/);
    assert.equal((rolls[0] as StandInRoll).data.total, 7);
  });

  test(`v${generation}: other lines are left to Foundry`, async () => {
    const table = await openTable({ generation });
    for (const line of ["hello", "/roll 1d6", "/shot", "/kostkyx", "a /kostky"]) assert.equal(await table.type(line), false);
  });

  test(`v${generation}: typed names stay text`, async () => {
    const line = `${SHOT} shooter="<b>Tom</b> & [[1d6]] @UUID[x]"`;
    const { content, rolls } = await post(line, { generation });
    assert.match(content, /&#60;b&#62;Tom&#60;\/b&#62; &#38; /);
    assert.doesNotMatch(content, /<b>|\[\[|@UUID/);
    assert.doesNotMatch((rolls[0] as StandInRoll).data.options.flavor, /<b>/);
    assert.doesNotMatch(await notice(`${SHOT} weapon=<b>`, { generation }), /<b>/);
  });
}

const MODES: [v13: string, v14: string, whisper: string[], blind: boolean][] = [
  ["publicroll", "public", [], false],
  ["gmroll", "gm", ["gm"], false],
  ["blindroll", "blind", ["gm"], true],
  ["selfroll", "self", ["player"], false],
  ["unheard-of", "unheard-of", ["player"], false],
];
for (const [rollMode, messageMode, whisper, blind] of MODES) {
  test(`a roll in the mode ${messageMode} reaches only its audience`, async () => {
    const old = await post(SHOT, { generation: 13, mode: rollMode });
    assert.deepEqual([old.whisper, old.blind, old.option], [whisper, blind, { rollMode }]);
    const renamed = await post(SHOT, { generation: 14, mode: messageMode });
    assert.deepEqual([renamed.whisper, renamed.blind, renamed.option], [whisper, blind, { messageMode }]);
  });
}

test("a private roll stays private in a world with no game master", async () => {
  assert.deepEqual((await post(SHOT, { mode: "gmroll", masters: [] })).whisper, ["player"]);
});

test("cards and errors are in Czech for Czech users, and in English for all others", async () => {
  assert.match((await post(SHOT, { lang: "cs" })).content, /Žofie střílí.*<dd>(ano|ne)<\/dd>/);
  assert.match(await notice(`${SHOT} shooter.dexterity=99`, { lang: "cs" }), /shooter\.dexterity.*mimo rozsah/);
  assert.match((await post(SHOT, { lang: "de" })).content, /<dd>(yes|no)<\/dd>/);
});

test("a bare command shows an example that works", async () => {
  for (const lang of ["en", "cs"]) {
    for (const command of ["/kostky shot", "/kostky útok", "/kostky", "/kostky výstřel"]) {
      const usage = await notice(command, { lang });
      assert.notEqual((await post(usage.slice(usage.indexOf("/")), { lang })).rolls.length, 0);
    }
  }
});

test("mistakes are reported and nothing is posted", async () => {
  assert.match(await notice("/kostky shot pistol"), /name=value.*pistol/);
  assert.match(await notice(`${SHOT} __proto__.x=1`), /__proto__/);
  assert.match(await notice("/kostky 2d"), /expression/);
  assert.match(await notice(SHOT, { wasmMissing: true }), /not found/);
});

test("the API is published when ready, and carries state from shot to shot", async () => {
  const table = await openTable();
  const api = await table.api;
  assert.equal(table.entry.api, api);
  const shot: NwodShotScenario = { kind: "nwod.shot", shooter: {}, target: {}, weapon: "pistol", distance_m: 2 };
  const first = await api.rollToChat(shot, { seed: 42 });
  const posted = table.messages[0]?.rolls.flatMap((roll) => (roll as StandInRoll).data.terms.flatMap((term) => (term.class === "Die" ? term.results : [])));
  assert.deepEqual(posted?.map((die) => die.result), first.faces);
  const second = await api.rollToChat({ ...shot, ...first.state }, { seed: 1 });
  assert.equal(second.state?.shooter?.rounds_left, 4);
});

test("the manifest's files exist, and both languages have the same keys", () => {
  const manifest = readJson<{ license: string; readme: string; esmodules: string[]; styles: string[]; languages: { path: string }[] }>("module.json");
  for (const path of [...manifest.esmodules, ...manifest.styles, manifest.license, manifest.readme]) assert.ok(existsSync(new URL(path, MODULE)), path);
  const [english, czech] = manifest.languages.map(({ path }) => Object.keys(readJson<object>(path)));
  assert.deepEqual(czech, english);
});

test("a private shot has one roll, hit or miss, with every die in the order thrown", async () => {
  const table = await openTable({ mode: "gmroll" });
  const shot: NwodShotScenario = { kind: "nwod.shot", shooter: { firearms: 2 }, target: {}, weapon: "pistol", distance_m: 10 };
  for (const faces of [[1, 1, 1, 1], [8, 1, 1, 1, 2, 2, 2, 2, 2, 2]]) await (await table.api).rollToChat(shot, { faces });
  assert.deepEqual(table.messages.map(({ rolls }) => rolls.length), [1, 1]);
  const dice = table.messages[1].rolls[0].data.terms[0].rolls.flatMap((roll) => roll.terms);
  assert.deepEqual(dice.map((die) => [die.number, die.options.rollOrder]), [[4, 1], [6, 2]]);
});
