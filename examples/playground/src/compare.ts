import { type Draft, isTable } from "./draft.js";

const HAVE_BOTH_RULES = ["nwod.shot", "nwod.melee", "nwod.turn", "nwod.fight"];

export function canCompare(draft: Draft): boolean {
  return HAVE_BOTH_RULES.includes(draft.kind) || (draft.kind === "drdplus.sound" && isTable(draft.thunder));
}

/** Sets `compare` to whichever rules the scenario does not use, or takes it away. */
export function setComparison(draft: Draft, wanted: boolean): void {
  const other = (rules: unknown): object => ({ rules: rules === "as-written" ? "house" : "as-written" });
  if (!wanted || !canCompare(draft)) delete draft.compare;
  else draft.compare = isTable(draft.thunder) ? { thunder: other(draft.thunder.rules) } : other(draft.rules);
}
