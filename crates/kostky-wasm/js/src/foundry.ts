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
  class: "Die" | "FateDie";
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

type Sign = 1 | -1;
/** Dice or a number, added or taken away. */
type Part = [sign: Sign, what: Roll | number];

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
  // The sign of each open parenthesis, and that of what comes next.
  const outer: Sign[] = [1];
  let sign: Sign = 1;
  let used = 0;
  for (let rest = expression; rest !== ""; ) {
    const roll = rolls[used];
    const isDice = roll !== undefined && rest.startsWith(roll.formula);
    const token = isDice ? roll.formula : /^(?:[ +()-]|\d+|\[[^\]]*\])/.exec(rest)?.[0];
    if (!token) return undefined;
    rest = rest.slice(token.length);
    if (isDice) used++;
    if (isDice || /^\d/.test(token)) parts.push([sign, isDice ? (roll.dice.length > 0 ? roll : roll.total) : Number(token)]);
    if (token === "-") sign = sign > 0 ? -1 : 1;
    else if (token === "(") outer.push(sign);
    else if (token === ")") outer.pop();
    if (!" +-".includes(token)) sign = outer.at(-1) ?? 1;
  }
  if (used < rolls.length || parts.every(([, what]) => typeof what === "number")) return undefined;
  return parts[0]?.[0] === -1 ? [[1, 0], ...parts] : parts;
}

function toFoundryRoll(label: string, parts: Part[]): FoundryRoll {
  const terms: FoundryTerm[] = [];
  let total = 0;
  for (const [sign, what] of parts) {
    const term: FoundryNumber | FoundryDie = typeof what === "number" ? { class: "NumericTerm", number: what, ...done() } : toDie(what);
    if (terms.length > 0) terms.push({ class: "OperatorTerm", operator: sign < 0 ? "-" : "+", ...done() });
    terms.push(term);
    total += sign * totalOf(term);
  }
  return {
    class: "Roll",
    formula: terms.map(formulaOf).join(" "),
    total,
    evaluated: true,
    options: { flavor: label.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`) },
    dice: [],
    terms,
  };
}

/** Not `roll.total`, which a member of a group keeps even if it is dropped. */
function totalOf(term: FoundryNumber | FoundryDie): number {
  if (term.class === "NumericTerm") return term.number;
  return term.results.reduce((sum, { active, count, result }) => sum + (active ? (count ?? result) : 0), 0);
}

function done(): Pick<FoundryTerm, "options" | "evaluated"> {
  return { options: {}, evaluated: true };
}

function formulaOf(term: FoundryTerm): string {
  if (term.class === "NumericTerm") return String(term.number);
  if (term.class === "OperatorTerm") return term.operator;
  return `${term.number}d${term.class === "FateDie" ? "f" : term.faces}${term.modifiers.join("")}`;
}

function toDie(roll: Roll): FoundryDie {
  const number = roll.dice.filter((die) => die.wave === 0).length;
  const faces = roll.dice[0]?.sides ?? 0;
  // Foundry parses the formula again, so it gets only modifiers that it knows.
  const formula = roll.formula.replace("!!", "x").replace(/kz$/, "d6cs>=4");
  const written = /^\d+d(?:\d+|F)((?:[a-z]+[<>=]*\d*)*)$/.exec(formula)?.[1] ?? "";
  const modifiers = written.match(/(?:xo|x|rr|r|kh|kl|dh|dl|min|max|cs|cf|df)[<>=]*\d*/g) ?? [];
  // A Fate die of Foundry's shows -1 to 1.
  const isFate = formula.includes("dF");
  const results = roll.dice.map((die) => toResult(die, die.face - (isFate ? 2 : 0), worth(die, roll)));
  return { class: isFate ? "FateDie" : "Die", number, faces, modifiers, ...done(), results };
}

function worth(die: Die, roll: Roll): number {
  if (roll.formula === "2k6+" && die.wave > 0) return roll.total > 7 ? 1 : -1;
  if (!roll.counts) return die.value ?? die.face;
  const failure = roll.formula.includes("cf") ? 1 : roll.formula.includes("df") ? -1 : 0;
  return Number(die.success ?? false) + (die.failure ? failure : 0);
}

function toResult(die: Die, shown: number, count: number): FoundryResult {
  const result: FoundryResult = { result: shown, active: !die.rerolled && !die.discarded };
  if (count !== shown) result.count = count;
  for (const flag of ["success", "failure", "exploded", "rerolled", "discarded"] as const) {
    if (die[flag]) result[flag] = true;
  }
  return result;
}
