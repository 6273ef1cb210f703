import assert from "node:assert/strict";
import { test } from "node:test";
import { play } from "kostky";
import { MOST_CHARACTERS, pack, unpack } from "../src/packing.js";

test("a fight too long for a room loses only its earliest rounds, and goes on the same", async () => {
  const side = (name) => ({ name, count: 4, hp: 500, weapon: "sword" });
  const fight = play({ kind: "k6.fight", fighters: [side("a"), side("b")] }, { seed: 1, control: ["a 1"] });
  assert.equal((await pack(fight.save())).isWhole, true);
  while (fight.reply.round < 45) fight.send({ choose: 0 });
  const { packed, isWhole } = await pack(fight.save());
  assert.ok(!isWhole && packed.length <= MOST_CHARACTERS);
  const [ours, theirs] = [fight, play(await unpack(packed))].map((it) => it.send({ choose: 0 }));
  assert.deepEqual(theirs, ours);
});

test("a fight that is cut short does not unpack", async () => {
  const { packed } = await pack(play({ kind: "k6.fight", fighters: [{ name: "a" }, { name: "b" }] }, { seed: 1 }).save());
  await assert.rejects(unpack(packed.slice(0, 40)));
});
