// What a scenario is shown beside, as its `compare`.
import { isTable, read, written } from "../../../tabletop/src/tables.js";
import type { Draft } from "../draft.js";
import { say } from "../words.js";

export type Versus = "nothing" | "rules" | "standard" | "linked";

const HAVE_BOTH_RULES = ["nwod.shot", "nwod.melee", "nwod.turn", "nwod.fight"];

export function canCompareRules(draft: Draft): boolean {
  return HAVE_BOTH_RULES.includes(draft.kind) || isTable(draft.thunder);
}

export function versusOf({ compare }: Draft): Versus {
  if (compare === undefined) return "nothing";
  const shape = JSON.stringify(compare);
  if (/^(\{"thunder":)?\{"rules":"[\w-]+"\}\}?$/.test(shape)) return "rules";
  return /^\[\{"variant":null,"name":"[^"]*"\}\]$/.test(shape) ? "standard" : "linked";
}

/** Called after every edit, since the other set of rules depends on the one that is chosen. */
export function comparing(draft: Draft, versus = versusOf(draft)): Draft {
  const rules = isTable(draft.thunder) ? ["thunder", "rules"] : ["rules"];
  const compare = {
    nothing: undefined,
    rules: canCompareRules(draft) ? written({}, rules, read(draft, rules) === "as-written" ? "house" : "as-written") : undefined,
    standard: [{ variant: null, name: say("standard") }],
    linked: draft.compare,
  };
  return written(draft, ["compare"], compare[versus]);
}
