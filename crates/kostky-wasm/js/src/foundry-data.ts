// Foundry's data for a roll that has been evaluated.

/** What Foundry's `Roll.fromData` takes. */
export interface FoundryRoll {
  class: "Roll";
  formula: string;
  total: number;
  evaluated: true;
  /** `flavor` holds users' names, already escaped for HTML. */
  options: { flavor: string };
  /** The dice behind those of its numbers that Foundry has no term for. */
  dice: FoundryDie[];
  terms: FoundryTerm[];
}

export type FoundryTerm = FoundryDie | FoundryNumber | FoundryOperator | FoundryParentheses | FoundryPool;

export interface Evaluated {
  options: Record<string, never>;
  evaluated: true;
}

export interface FoundryNumber extends Evaluated {
  class: "NumericTerm";
  number: number;
}

export interface FoundryOperator extends Evaluated {
  class: "OperatorTerm";
  operator: "+" | "-" | "*";
}

export interface FoundryParentheses extends Evaluated {
  class: "ParentheticalTerm";
  term: string;
  roll: FoundryRoll;
}

export interface FoundryPool extends Evaluated {
  class: "PoolTerm";
  terms: string[];
  modifiers: string[];
  rolls: FoundryRoll[];
  results: FoundryResult[];
}

export interface FoundryDie {
  class: "Die" | "FateDie";
  number: number;
  faces: number;
  modifiers: string[];
  /** Dice So Nice throws the terms in this order, from 1. */
  options: { rollOrder: number };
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
