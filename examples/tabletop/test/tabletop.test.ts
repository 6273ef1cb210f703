import assert from "node:assert/strict";
import { test } from "node:test";
import { calc, roll } from "kostky";
import { edited, editsOf, reversed } from "../src/edits.js";
import { attackOf, blowOf, fightOf, shotOf, timeOf } from "../src/scenes.js";
import { metresIn } from "../src/tokens.js";

const token = (id, place, sheet = {}) => ({ id, name: "Goblin", place, sheet });
const gunman = token("a", [0, 0, 0], { firearms: 2, weapon: "assault-rifle", bullets: 3 });
const [near, far] = [token("b", [3, 4, 0], { armor: 1 }), token("c", [0, 12, 5])];

test("units are known as people write them", () => {
  assert.deepEqual(["m", " Metrů", "ft.", "km", "hexes", ""].map(metresIn), [1, 1, 0.3048, 1000, undefined, undefined]);
});

test("a shot has the tokens' distance, and at several it is a burst", () => {
  assert.equal(shotOf(gunman, [near]).distance_m, 5);
  const { state } = roll(shotOf(gunman, [near, far]));
  assert.deepEqual(state.targets.map((it) => [it.name, it.id, it.distance_m]), [["Goblin 2", "b", 5], ["Goblin 3", "c", 13]]);
});

test("every scene is one that Kostky takes", () => {
  const [archer, boxer] = [token("a", [0, 0, 0], { weapon: "long-bow" }), token("a", [0, 0, 0])];
  const scenes = [blowOf(boxer, near), attackOf(archer, [far]), attackOf(boxer, [token("b", [1, 0, 0]), token("c", [0, 1, 0])])];
  scenes.push(timeOf("nwod", [gunman], { action: "reload" }), timeOf("k6", [archer]), fightOf("nwod", [gunman, near]), fightOf("k6", [archer, far]));
  const kinds = ["nwod.melee", "k6.attack", "k6.round", "nwod.turn", "k6.round", "nwod.fight", "k6.fight"];
  assert.deepEqual(scenes.map((scene) => calc(scene).kind), kinds);
});

test("a k6 fight is laid along its longest line", () => {
  const tokens = [[10, 10, 0], [10, 50, 0], [12, 11, 0], [9, 30, 0]].map((place, at) => token(`${at}`, place));
  assert.deepEqual(fightOf("k6", tokens).fighters.map(({ position }) => position), [0, 2, 0, 1]);
});

test("edits lead where the state does, go back exactly, and never overwrite a later change", () => {
  let wounds = 0;
  for (let seed = 0; seed < 50; seed++) {
    const rolled = roll(shotOf(gunman, [near]), { seed });
    const [own, other] = editsOf([gunman, near], rolled.changes);
    assert.equal(edited(gunman.sheet, own).rounds_left, rolled.state.shooter.rounds_left);
    if (!other?.after.damage) continue;
    const hurt = edited({ ...near.sheet, wits: 3 }, other);
    assert.deepEqual({ bashing: 0, lethal: 0, aggravated: 0, ...hurt.damage }, rolled.state.target.damage);
    assert.deepEqual(edited(hurt, reversed(other)), { armor: 1, wits: 3 });
    assert.equal(edited(hurt, other), undefined);
    wounds++;
  }
  assert.ok(wounds > 10);
});
