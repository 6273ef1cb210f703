// Runs against the installed tarball.
import assert from "node:assert/strict";
import { test } from "node:test";

import { roll, toFoundryRoll, toFoundryRolls } from "kostky";

const shot = { kind: "nwod.shot", shooter: { firearms: 2 }, target: {}, weapon: "pistol", distance_m: 10 };
const attack = { kind: "k6.attack", attacker: { weapon: "sword" }, target: {}, modifier: 3 };
const trap = { kind: "drdplus.trap", thresholds: [5], property: 2 };

/** A roll's total from its terms alone, as Foundry works it out. */
function addedUp({ terms }) {
  const value = (term) => term.operator ?? `(${term.roll ? addedUp(term.roll) : term.results?.reduce((sum, it) => sum + (it.active ? (it.count ?? it.result) : 0), 0) ?? term.number})`;
  return eval(terms.map(value).join(" ")) + 0;
}

const diceIn = ({ dice, terms }) => [...dice, ...terms.flatMap((term) => (term.faces ? term : (term.rolls ?? [term.roll ?? []].flat()).flatMap(diceIn)))];

test("notation is one roll, whose terms add up to our total and hold every die", () => {
  const notation = [
    "4d6kh3 - (2d4x + 1)", "4dF + 2", "3d6!!min3", "6d10cs>7df", "5d6cf", "2k6+ - 1", "4kz", "d% - 3d6r1", "2d6!!kh", "4d6sf<3", "3d6ms>=10",
    "(1d8+4)*2", "2 * -(d6 + d8) * 3 - d4", "{1d8, 1d6}", "{1d8, 1d6 + 2, 3}kh", "{d6, d6, d6}cs>=4", "{{d4, d4}kl, d6}dl * 2", "{d6, d6}kh(d2)",
    "floor(4d6 / 3) + d4", "(1d4)d6", "d20 + 4 >= 12", "7 / d4", "let a = d6; @a * @a", "if(d2 = 1, d4, d8) # why", "3d{0,0,1}",
  ];
  for (const input of notation) {
    for (let seed = 0; seed < 200; seed++) {
      const rolled = roll(input, { seed });
      const [whole, ...more] = toFoundryRolls(rolled);
      assert.deepEqual([whole.total, addedUp(whole), more], [rolled.measures.total, rolled.measures.total, []], `${input}, seed ${seed}`);
      assert.equal(diceIn(whole).flatMap((die) => die.results).length, rolled.faces.length, input);
    }
  }
});

test("a game's rolls add up too, and say in which order they were thrown", () => {
  for (let seed = 0; seed < 200; seed++) {
    const fired = roll(shot, { seed });
    assert.deepEqual(toFoundryRolls(fired).map(addedUp), fired.rolls.map(({ total }) => total));
    assert.deepEqual(diceIn(toFoundryRoll(fired)).map((die) => die.options.rollOrder), fired.rolls.map((_, at) => at + 1));
    const struck = roll(attack, { seed });
    const { own, other } = struck.events.find(({ key }) => key === "k6.compares").params;
    assert.deepEqual(toFoundryRolls(struck).map(addedUp), [own, other]);
  }
  const open = (faces) => toFoundryRolls(roll(trap, { faces })).map((it) => `${it.formula} = ${addedUp(it)}`);
  assert.deepEqual([...open([6, 6, 4, 5, 2]), ...open([1, 1, 3, 4])], ["2d6 + 2 = 16", "2d6 + 2 = 3"]);
});

test("formulas read as they were written", () => {
  const shown = (input, faces) => toFoundryRolls(roll(input, { faces })).map(({ formula, total }) => `${formula} = ${total}`);
  assert.deepEqual(shown("d20 - d4[bane] + 2", [17, 3]), ["1d20 - 1d4 + 2 = 16"]);
  assert.deepEqual(shown("(1d8+4)*2", [3]), ["(1d8 + 4) * 2 = 14"]);
  assert.deepEqual(shown("{1d8, 1d6}kh", [1, 2]), ["{1d8,1d6}kh1 = 2"]);
  assert.deepEqual(shown("3 + 4", []), []);
  assert.deepEqual(shown("-(d4[a + b] - 5) + 0d6 + -1", [2]), ["0 - 1d4 + 5 + 0 - 1 = 2"]);
  assert.deepEqual(shown("2dF + 2kz", [1, 2, 3, 4]), ["2df + 2d6 = 0"]);
  const [bonus] = roll(attack, { faces: [4, 2] }).rolls.map(({ modifiers }) => modifiers.reduce((sum, { amount }) => sum + amount, 0));
  assert.equal(shown(attack, [4, 2])[0], `1d6 + ${bonus} = ${4 + bonus}`);
});

test("the rolls and the values alone will do", () => {
  const rolled = roll("d20 + 2");
  assert.throws(() => toFoundryRolls({ rolls: rolled.rolls, values: rolled.values }), /breakdown/);
});
