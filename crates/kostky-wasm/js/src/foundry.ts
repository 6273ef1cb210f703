import type { Die, Roll, Rolled } from "./generated/types.js";

/** What Foundry's `Roll.fromData` takes. */
export interface FoundryRoll {
  class: "Roll";
  formula: string;
  total: number;
  evaluated: true;
  /** `flavor` holds users' names, already escaped for HTML. */
  options: { flavor: string };
  dice: [];
  terms: FoundryDie[];
}

export interface FoundryDie {
  class: "Die";
  number: number;
  faces: number;
  modifiers: string[];
  options: Record<string, never>;
  evaluated: true;
  results: FoundryResult[];
}

export interface FoundryResult {
  result: number;
  active: boolean;
  /** What it adds to the total, where that is not its face. */
  count?: number;
  success?: boolean;
  failure?: boolean;
  exploded?: boolean;
  rerolled?: boolean;
  discarded?: boolean;
}

/** A result's rolls as Foundry's roll data: the starting dice first, and then each wave. */
export function toFoundryRolls(rolled: Pick<Rolled, "rolls">): FoundryRoll[] {
  return rolled.rolls.filter((roll) => roll.dice.length > 0).map(toFoundryRoll);
}

function toFoundryRoll(roll: Roll): FoundryRoll {
  const number = roll.dice.filter((die) => die.wave === 0).length;
  const faces = roll.dice[0]?.sides ?? 0;
  // Foundry parses the formula again, so it gets only modifiers that it knows.
  const written = /^\d+d\d+((?:[a-z]+[<>=]*\d*)*)$/.exec(roll.formula)?.[1] ?? "";
  const modifiers = written.match(/(?:xo|x|rr|r|kh|kl|dh|dl|min|max|cs|cf|df)[<>=]*\d*/g) ?? [];
  const results = roll.dice.map((die) => toResult(die, worth(die, roll)));
  return {
    class: "Roll",
    formula: `${number}d${faces}${modifiers.join("")}`,
    total: roll.total,
    evaluated: true,
    options: { flavor: roll.label.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`) },
    dice: [],
    terms: [{ class: "Die", number, faces, modifiers, options: {}, evaluated: true, results }],
  };
}

function worth(die: Die, roll: Roll): number {
  if (roll.formula === "2k6+" && die.wave > 0) return roll.total > 7 ? 1 : -1;
  if (!roll.counts) return die.value ?? die.face;
  const failure = roll.formula.includes("cf") ? 1 : roll.formula.includes("df") ? -1 : 0;
  return Number(die.success ?? false) + (die.failure ? failure : 0);
}

function toResult(die: Die, count: number): FoundryResult {
  const result: FoundryResult = { result: die.face, active: !die.rerolled && !die.discarded };
  if (count !== die.face) result.count = count;
  for (const flag of ["success", "failure", "exploded", "rerolled", "discarded"] as const) {
    if (die[flag]) result[flag] = true;
  }
  return result;
}
