import assert from "node:assert/strict";
import { test } from "node:test";
import { calc, label } from "kostky";
import schema from "kostky/schema.json";
import { EXAMPLES } from "../src/catalog.js";
import { renamed, withoutEntry } from "../src/form/references.js";

test("any fighter of any example can be renamed or removed, and is named nowhere after", () => {
  let tried = 0;
  for (const { scenario } of EXAMPLES) {
    for (const [at, { name }] of (scenario.fighters ?? []).entries()) {
      const drafts = [renamed(scenario, ["fighters", at], "Nový Pán"), ...(scenario.fighters.length > 2 ? [withoutEntry(scenario, ["fighters"], at)] : [])];
      for (const draft of drafts) {
        assert.equal(calc(draft).kind, scenario.kind);
        assert.ok(!JSON.stringify(draft).includes(`"${name}"`), name);
        tried++;
      }
    }
  }
  assert.ok(tried > 30);
});

test("questions follow a name, numbered or not, and go with it", () => {
  const fighters = [{ name: "a" }, { name: "g", count: 2 }, { name: "c", side: "a" }];
  const draft = { kind: "k6.fight", fighters, ask: { q: '@wins.g and @out."g 2"', r: "@wins.a + @out.a" } };
  assert.equal(renamed(draft, ["fighters", 1], "old orc").ask.q, '@wins."old orc" and @out."old orc 2"');
  const led = renamed(draft, ["fighters", 0], "Ann");
  assert.deepEqual([led.fighters[0].side, led.ask.r], ["a", "@wins.a + @out.Ann"]);
  assert.deepEqual(Object.keys(withoutEntry(draft, ["fighters"], 1).ask), ["r"]);
});

test("in a day, and in a comparison, nothing is left that names one who has gone", () => {
  const day = EXAMPLES.find(({ name }) => name === "goblin-caves").scenario;
  const asked = { ...day, ask: { q: "@falls.hall.Kara", r: "@passed.gate" }, compare: { "fighters.Kara.hp": 12, "encounters.hall.fighters.chief.hp": 5 } };
  const boss = renamed(asked, ["encounters", 2, "fighters", 0], "boss");
  const mage = renamed(asked, ["fighters", 2], "Nová Paní");
  const drafts = [[boss, "chief"], [mage, "Kara"], [withoutEntry(asked, ["encounters"], 2), "chief"], [withoutEntry(asked, ["fighters"], 2), "Kara"]];
  for (const [draft, name] of drafts) assert.ok(calc(draft) && !JSON.stringify(draft).includes(name), JSON.stringify(draft));
  const fight = { kind: "k6.fight", fighters: [{ name: "a", orders: [{ task: "pick-up", item: "b's weapon" }] }, { name: "b" }], ask: { q: "@hp_lost.b" } };
  const { fighters, ask } = renamed(fight, ["fighters", 1], "c");
  assert.deepEqual([fighters[0].orders[0].item, ask.q], ["c's weapon", "@hp_lost.c"]);
});

test("every field and choice that the form can show has Czech words", () => {
  const missing = new Set();
  const visit = (part, kind) => {
    if (part.$ref) return visit(schema.$defs[part.$ref.split("/").at(-1)], kind);
    for (const key of [...Object.keys(part.properties ?? {}), ...(part.enum ?? [])]) {
      if (typeof key === "string" && label(kind, key, { lang: "cs" }) === key && label(kind, key) === key) missing.add(key);
    }
    for (const inner of [...Object.values(part.properties ?? {}), ...(part.anyOf ?? []), part.items ?? []].flat()) visit(inner, kind);
  };
  for (const rule of schema.allOf) visit(rule.then, rule.if.properties.kind.const);
  const unseen = ["$schema", "ask", "compare", "data", "format", "given", "id", "include", "kind", "play"];
  const sameInBoth = ["bonus", "sprint", "dalu", "gauru", "hishu", "kevlar", "urhan", "urshul", "kg", "km", "km/h", "m", "t"];
  assert.deepEqual([...missing].filter((key) => ![...unseen, ...sameInBoth].includes(key)), []);
});
