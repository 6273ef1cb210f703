// One handful of dice as Foundry's term. What each die is worth follows from its flags and the total.
import type { FoundryDie, FoundryResult } from "./foundry-data.js";
import type { Die, Roll } from "./generated/types.js";

type Marked = Pick<Die, "success" | "failure" | "exploded" | "rerolled" | "discarded">;

export function toDie(roll: Roll, rollOrder: number): FoundryDie {
  const number = roll.dice.filter((die) => die.wave === 0).length;
  // A Fate die of Foundry's shows -1 to 1.
  const isFate = roll.formula.includes("dF");
  const outcomes = roll.dice.map((die) => ({ ...die, shown: die.face - (isFate ? 2 : 0), worth: die.value ?? die.face }));
  const modifiers = knownModifiers(/^\d+d(?:\d+|F)(.*)$/.exec(roll.formula.replace("!!", "x"))?.[1]);
  const [faces, results] = [roll.dice[0]?.sides ?? 0, toResults(outcomes, roll.total, roll.counts)];
  return { class: isFate ? "FateDie" : "Die", number, faces, modifiers, options: { rollOrder }, evaluated: true, results };
}

/** Foundry parses a formula again, so it gets only the modifiers that it knows. */
export function knownModifiers(written = ""): string[] {
  if (!/^[a-z\d<>=]*$/.test(written)) return [];
  return written.match(/(?:xo|x|rr|r|kh|kl|dh|dl|min|max|cs|cf|df|sf|ms|even|odd)[<>=]*\d*/g) ?? [];
}

/** A success is worth one, and the failures share what the others leave of the `total`. */
export function toResults(outcomes: (Marked & { shown: number; worth: number })[], total: number, counts: boolean): FoundryResult[] {
  const results = outcomes.map(({ shown, worth, ...marks }) => {
    const count = marks.success ? 1 : counts || marks.failure ? 0 : worth;
    const result: FoundryResult = { result: shown, active: !marks.rerolled && !marks.discarded, count };
    for (const flag of ["success", "failure", "exploded", "rerolled", "discarded"] as const) {
      if (marks[flag]) result[flag] = true;
    }
    return result;
  });
  const failures = results.filter((result) => result.active && result.failure);
  const share = Math.trunc((total - totalOf(results)) / failures.length);
  for (const failure of failures) failure.count = (failure.count ?? 0) + share;
  return results.map(({ count, ...result }) => (count === result.result ? result : { ...result, count }));
}

/** As Foundry adds them up. */
export function totalOf(results: FoundryResult[]): number {
  return results.reduce((sum, { active, count, result }) => sum + (active ? (count ?? result) : 0), 0);
}
