import assert from "node:assert/strict";
import { test } from "node:test";
import { openTable, type Setup } from "./stand-in.js";

/** Ann, with a sheet, has targeted Bob, who is 25 units away. */
async function standOff(sheet: string, setup: Setup = {}) {
  const table = await openTable(setup);
  const [ann, bob] = [table.place("Ann", 1, 1), table.place("Bob", 4, 5)];
  table.selected.push(ann);
  table.targets.add(bob);
  await table.type(`/kostky sheet ${sheet}`);
  const { getSheet } = await table.api;
  const sheets = () => [ann, bob].map(({ actor }) => getSheet(actor, sheet.split(" ")[0]));
  return { table, ann, bob, sheets };
}

/** So many dice that a miss is not to be seen. */
const MARKSMAN = "nwod dexterity=20 firearms=20 weapon=pistol";
const SURE = "/kostky shot modifier=100";

test("the shooter, the target and the distance come from the tokens, in the map's units", async () => {
  for (const [units, band] of [["m", /Firearms 2 - range 3:/], ["ft", /Firearms 2:/]] as const) {
    const { table } = await standOff("nwod firearms=2 weapon=pistol", { units });
    await table.type("/kostky shot");
    assert.match(table.messages[0].content, /Ann shoots.*Bob/);
    assert.match(table.messages[0].content, band);
  }
});

test("a map in unknown units is named, and a typed distance does without it", async () => {
  const { table } = await standOff(MARKSMAN, { units: "hexes" });
  await table.type("/kostky shot");
  assert.match(table.notices.at(-1), /hexes/);
  await table.type("/kostky shot distance_m=3");
  assert.equal(table.messages.length, 1);
});

test("a card changes the sheets only when asked, and undoes it", async () => {
  const { table, sheets } = await standOff(MARKSMAN);
  const before = sheets();
  await table.type(SURE);
  assert.deepEqual(sheets(), before);
  assert.match(await table.press(table.messages[0]), /Apply/);
  assert.equal(sheets()[0].rounds_left, 5);
  assert.ok(sheets()[1].damage.aggravated > 0);
  assert.match(await table.press(table.messages[0]), /Undo/);
  assert.deepEqual(sheets(), before);
});

test("a distance is what the scene's own ruler says", async () => {
  for (const [diagonals, band] of [["exact", /Firearms 2 - range/], ["equal", /Firearms 2:/]] as const) {
    const { table, bob } = await standOff("nwod firearms=2 weapon=pistol", { diagonals });
    bob.center = { x: 400, y: 400 };
    await table.type("/kostky shot");
    assert.match(table.messages[0].content, band);
  }
});

test("a player's wound to another's actor goes through the game master, once", async () => {
  const { table, bob, sheets } = await standOff(MARKSMAN);
  bob.actor.isOwner = false;
  await table.type(SURE);
  const [before, [card]] = [sheets(), table.messages];
  await table.press(card);
  await table.relay("somebody else");
  assert.deepEqual(sheets(), before);
  for (const press of [1, 2]) assert.match(await table.press(card), /Apply/, `press ${press}`);
  await table.relay();
  assert.ok(sheets()[0].rounds_left === 5 && sheets()[1].damage.aggravated > 0);
  await table.press(card);
  await table.relay();
  assert.deepEqual(sheets(), before);
});

test("the game master takes no more than a wound on a player's word, and must be there", async () => {
  for (const [masters, refusal] of [[["gm"], /more to Bob than a wound/], [[], /none is here/]]) {
    const { table, bob, sheets } = await standOff(MARKSMAN, { masters });
    bob.actor.isOwner = false;
    await table.type(SURE);
    const edits = [{ id: bob.actor.uuid, before: { stamina: null }, after: { stamina: 1 } }];
    await table.messages[0].setFlag("kostky", "outcome", JSON.stringify({ game: "nwod", edits, isApplied: false }));
    await table.press(table.messages[0]);
    await table.relay();
    assert.match(table.notices.at(-1), refusal);
    assert.deepEqual(sheets()[1], {});
  }
});

test("a card that is out of date changes nothing", async () => {
  const { table, sheets } = await standOff(MARKSMAN);
  await table.type(SURE);
  await table.type(SURE);
  await table.press(table.messages[0]);
  const once = sheets();
  await table.press(table.messages[1]);
  assert.match(table.notices.at(-1), /has changed since/);
  assert.deepEqual(sheets(), once);
});

test("a turn passes for the selected, who can reload in it", async () => {
  const { table, sheets } = await standOff("nwod weapon=pistol rounds_left=0 defense_spent=2");
  await table.type("/kostky turn action=reload");
  await table.press(table.messages[0]);
  assert.deepEqual([sheets()[0].rounds_left ?? 6, sheets()[0].defense_spent], [6, 0]);
});

test("a k6 archer's hit takes hit points, and leaves no place on a sheet", async () => {
  const { table, sheets } = await standOff("k6 finesse=30 weapon=long-bow weapon.bonus=20");
  await table.type("/kostky útok");
  await table.press(table.messages[0]);
  const [, bob] = sheets();
  assert.ok(bob.hp < 8 && bob.max_hp === 8 && !("position" in bob), JSON.stringify(bob));
});

test("several targets get a burst, and a blow takes one", async () => {
  const { table } = await standOff("nwod weapon=assault-rifle bullets=20");
  table.targets.add(table.place("Bob", 1, 2));
  await table.type("/kostky shot");
  assert.match(table.messages[0].content, /Bob 2/);
  await table.type("/kostky strike");
  assert.match(table.notices.at(-1), /target one token/);
});

test("a sheet that Kostky refuses is not kept, and a field can be taken away", async () => {
  const { table, sheets } = await standOff("nwod firearms=2 armor=kevlar");
  await table.type("/kostky sheet nwod firearms=99");
  assert.match(table.notices.at(-1), /firearms.*out of range/);
  await table.type("/kostky sheet nwod armor=");
  assert.deepEqual(sheets()[0], { firearms: 2 });
});
