// A result as Foundry's rolls. The engine gives every total and the shape of an expression.
import type { Evaluated, FoundryDie, FoundryOperator, FoundryPool, FoundryRoll, FoundryTerm } from "./foundry-data.js";
import { knownModifiers, toDie, toResults, totalOf } from "./foundry-dice.js";
import type { Part, Roll, Rolled } from "./generated/types.js";

type Result = Pick<Rolled, "rolls"> & Partial<Pick<Rolled, "values" | "breakdown">>;

/**
 * A result's rolls as Foundry's roll data: the starting dice first, and then each wave.
 *
 * A roll's bonus is part of it. Dice notation is one roll, with the whole total.
 */
export function toFoundryRolls(rolled: Result): FoundryRoll[] {
  const { rolls } = rolled;
  if (rolls.every((roll) => roll.dice.length === 0)) return [];
  const whole = rolled.breakdown;
  // Its rolls alone would lose the arithmetic between them.
  if (!whole && rolled.values?.expression !== undefined) throw new TypeError("dice notation needs its `breakdown`");
  if (whole) return [toRoll(whole, rolls, String(rolled.values?.expression ?? whole.formula))];
  return rolls.flatMap((roll, at) => (roll.dice.length > 0 ? [toRoll(withBonus(roll, at), rolls, roll.label)] : []));
}

/** All of them as one roll. Everybody sees how many rolls a private message has, and that must not give away a hit. */
export function toFoundryRoll(rolled: Result): FoundryRoll {
  const members = toFoundryRolls(rolled);
  const pool = toPool(members, members.map(({ total }) => ({ result: total, active: true })));
  return members.length === 1 && members[0] ? members[0] : ofTerms(members.length > 0 ? [pool] : [toNumber(0)], totalOf(pool.results));
}

function withBonus(roll: Roll, at: number): Part {
  const dice: Part = { kind: "dice", formula: roll.formula, total: roll.total, rolls: [at, at + 1] };
  // The modifiers of a pool are its dice.
  const bonus = roll.counts ? 0 : roll.modifiers.reduce((all, { amount }) => all + amount, 0);
  const number: Part = { kind: "whole", formula: "", total: Math.abs(bonus), negative: bonus < 0, rolls: [0, 0] };
  return bonus === 0 ? dice : { ...dice, kind: "sum", total: roll.total + bonus, parts: [dice, number] };
}

function toRoll(whole: Part, rolls: Roll[], label = ""): FoundryRoll {
  const hidden: FoundryDie[] = [];
  const diceOf = ({ rolls: [first, end] }: Part): FoundryDie[] =>
    rolls.slice(first, end).flatMap((roll, at) => (roll.dice.length > 0 ? [toDie(roll, first + at + 1)] : []));

  /** A part as one term. Where Foundry would add it up otherwise, that is its total, with its dice beside it. */
  function operand(part: Part): FoundryTerm {
    if (part.kind === "sum" || part.kind === "product") {
      const roll = toRoll(part, rolls);
      return { class: "ParentheticalTerm", term: roll.formula, roll, ...evaluated() };
    }
    const term = part.kind === "group" ? group(part, rolls) : part.kind === "dice" ? diceOf(part)[0] : undefined;
    const isDropped = term?.results.every((result) => !result.active);
    if (term && (isDropped || totalOf(term.results) === part.total)) return term;
    hidden.push(...diceOf(part));
    return toNumber(part.total);
  }

  const factors = (part: Part): FoundryTerm[] =>
    part.kind === "product" ? (part.parts ?? []).flatMap((factor) => [toOperator("*"), operand(factor)]).slice(1) : [operand(part)];
  const signed = (part: Part, negative: boolean): FoundryTerm[] =>
    part.kind === "sum" ? (part.parts ?? []).flatMap((it) => signed(it, negative !== Boolean(it.negative))) : [toOperator(negative ? "-" : "+"), ...factors(part)];

  const terms = signed(whole, false);
  const roll = ofTerms(terms.map(formulaOf)[0] === "-" ? [toNumber(0), ...terms] : terms.slice(1), whole.total);
  return { ...roll, options: { flavor: label.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`) }, dice: hidden };
}

function group({ parts = [], total, formula }: Part, rolls: Roll[]): FoundryPool {
  const modifiers = knownModifiers(/\}([^}]*)$/.exec(formula)?.[1]);
  const outcomes = parts.map((member) => ({ ...member, shown: member.total, worth: member.total }));
  const results = toResults(outcomes, total, modifiers.some((modifier) => /^(cs|cf|even|odd)/.test(modifier)));
  return toPool(parts.map((member) => toRoll(member, rolls)), results, modifiers);
}

function toPool(rolls: FoundryRoll[], results: FoundryPool["results"], modifiers: string[] = []): FoundryPool {
  return { class: "PoolTerm", terms: rolls.map((roll) => roll.formula), modifiers, rolls, results, ...evaluated() };
}

function ofTerms(terms: FoundryTerm[], total: number): FoundryRoll {
  return { class: "Roll", formula: terms.map(formulaOf).join(" "), total, evaluated: true, options: { flavor: "" }, dice: [], terms };
}

function toNumber(number: number): FoundryTerm {
  return { class: "NumericTerm", number, ...evaluated() };
}

function toOperator(operator: FoundryOperator["operator"]): FoundryTerm {
  return { class: "OperatorTerm", operator, ...evaluated() };
}

function evaluated(): Evaluated {
  return { options: {}, evaluated: true };
}

function formulaOf(term: FoundryTerm): string {
  switch (term.class) {
    case "NumericTerm":
      return String(term.number);
    case "OperatorTerm":
      return term.operator;
    case "ParentheticalTerm":
      return `(${term.term})`;
    case "PoolTerm":
      return `{${term.terms.join(",")}}${term.modifiers.join("")}`;
    default:
      return `${term.number}d${term.class === "FateDie" ? "f" : term.faces}${term.modifiers.join("")}`;
  }
}
