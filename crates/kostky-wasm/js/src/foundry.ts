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
  terms: FoundryTerm[];
}

export type FoundryTerm = FoundryDie | FoundryNumber | FoundryOperator;

export interface FoundryNumber {
  class: "NumericTerm";
  number: number;
  options: Record<string, never>;
  evaluated: true;
}

export interface FoundryOperator {
  class: "OperatorTerm";
  operator: "+" | "-";
  options: Record<string, never>;
  evaluated: true;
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

/** Dice or a number, added or taken away. */
type Part = [sign: 1 | -1, what: Roll | number];

/**
 * A result's rolls as Foundry's roll data: the starting dice first, and then each wave.
 *
 * A roll's bonus is part of it, and notation that only adds and subtracts is one roll. Any other
 * notation gives a roll for each term of dice.
 */
export function toFoundryRolls(rolled: Pick<Rolled, "rolls"> & Partial<Pick<Rolled, "values">>): FoundryRoll[] {
  const expression = String(rolled.values?.expression ?? "");
  const sum = partsOf(expression, rolled.rolls);
  if (sum) return [toFoundryRoll(expression, sum)];
  return rolled.rolls
    .filter((roll) => roll.dice.length > 0)
    .map((roll) => {
      // The modifiers of a pool are its dice.
      const bonus = roll.counts ? 0 : roll.modifiers.reduce((all, { amount }) => all + amount, 0);
      return toFoundryRoll(roll.label, bonus === 0 ? [[1, roll]] : [[1, roll], [bonus < 0 ? -1 : 1, Math.abs(bonus)]]);
    });
}

function partsOf(expression: string, rolls: Roll[]): Part[] | undefined {
  const parts: Part[] = [];
  let used = 0;
  for (const text of `+ ${expression}`.split(/ (?=[+-] )/)) {
    const sign = text.startsWith("-") ? -1 : 1;
    const term = text.slice(2).replace(/\[[^\]]*\]$/, "");
    const roll = rolls[used];
    if (/^-?\d+$/.test(term)) {
      parts.push([sign, Number(term)]);
    } else if (roll?.formula === term && roll.dice.length > 0) {
      parts.push([sign, roll]);
      used++;
    } else {
      return undefined;
    }
  }
  return used > 0 && used === rolls.length ? parts : undefined;
}

function toFoundryRoll(label: string, parts: Part[]): FoundryRoll {
  const terms = parts.flatMap(([sign, what], at): FoundryTerm[] => {
    const term: FoundryTerm = typeof what === "number" ? { class: "NumericTerm", number: what, ...done() } : toDie(what);
    return at === 0 ? [term] : [{ class: "OperatorTerm", operator: sign < 0 ? "-" : "+", ...done() }, term];
  });
  return {
    class: "Roll",
    formula: terms.map(formulaOf).join(" "),
    total: parts.reduce((all, [sign, what]) => all + sign * (typeof what === "number" ? what : what.total), 0),
    evaluated: true,
    options: { flavor: label.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`) },
    dice: [],
    terms,
  };
}

function done(): Pick<FoundryTerm, "options" | "evaluated"> {
  return { options: {}, evaluated: true };
}

function formulaOf(term: FoundryTerm): string {
  if (term.class === "Die") return `${term.number}d${term.faces}${term.modifiers.join("")}`;
  return term.class === "NumericTerm" ? String(term.number) : term.operator;
}

function toDie(roll: Roll): FoundryDie {
  const number = roll.dice.filter((die) => die.wave === 0).length;
  const faces = roll.dice[0]?.sides ?? 0;
  // Foundry parses the formula again, so it gets only modifiers that it knows.
  const written = /^\d+d\d+((?:[a-z]+[<>=]*\d*)*)$/.exec(roll.formula)?.[1] ?? "";
  const modifiers = written.match(/(?:xo|x|rr|r|kh|kl|dh|dl|min|max|cs|cf|df)[<>=]*\d*/g) ?? [];
  const results = roll.dice.map((die) => toResult(die, worth(die, roll)));
  return { class: "Die", number, faces, modifiers, ...done(), results };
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
