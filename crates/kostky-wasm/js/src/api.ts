// All but `init`, which each entry point has its own of.
import * as wasm from "./generated/kostky.js";
import type { Needs, Odds, Sheet } from "./generated/types.js";
import { call, freshSeed, worded } from "./module.js";
import { plain } from "./plain.js";
import { Refused } from "./refusals.js";
import type { Input, Kind, Options, Rolled } from "./types.js";

export { type ErrorData, KostkyError } from "./error.js";
export { toFoundryRoll, toFoundryRolls } from "./foundry.js";
export type { FoundryDie, FoundryRoll, FoundryTerm } from "./foundry-data.js";
export type * from "./generated/types.js";
export { type Advice, type AdviceOptions, advise, type Choice, type Fighter, type Improvisations, type Need, type Play, play, type PlayKind, type PlayOptions, type Reply, type Request, type Spending, type Wound } from "./play.js";
export type { Input, Kind, Options, Rolled, State } from "./types.js";

/** What needs no dice. */
export function calc(input: Input, options: Options = {}): Sheet {
  return call(wasm.calc, options, input) as Sheet;
}

/** Resolves it once, with every die, the events, the story and the state afterwards. */
export function roll<K extends Kind = Kind>(input: Input<K>, options: Options = {}): Rolled<K> {
  return call(rollAfresh, options, input) as Rolled<K>;
}

function rollAfresh(options: string, input: string): string | undefined {
  return wasm.roll(options, input, freshSeed());
}

/** The exact odds. A whole fight can take seconds, so in a page call this in a worker. */
export function odds(input: Input, options: Options = {}): Odds {
  return call((...json) => wasm.odds(...json, freshSeed()), options, input) as Odds;
}

/** The odds from many trials. */
export function simulate(input: Input, options: Options = {}): Odds {
  return call((...json) => wasm.simulate(...json, freshSeed()), options, input) as Odds;
}

/** The result of `rows`. */
export interface Rows {
  seed: string;
  /** The names of the measures. */
  columns: string[];
  /** The labels of the versions, if there is a `compare`. */
  versions: string[];
  rows: { trial: number; version: number; values: (number | null)[] }[];
}

/** The measures of each of up to 100,000 trials. All versions play a trial on the same dice. */
export function rows(input: Input, options: Options = {}): Rows {
  return call((...json) => wasm.rows(...json, freshSeed()), options, input) as Rows;
}

/** The result of `sensitivity`. */
export interface Sensitivity extends Odds {
  /** Each number with the measure's mean at 1 lower and 1 higher, largest effect first. What the rules forbid is null. */
  sensitivity: { path: string; label: string; value: number; lower: number | null; higher: number | null }[];
}

/** Which numbers matter to a measure. It is simulated, unless it is to be `exact`. */
export function sensitivity(scenario: Exclude<Input, string>, measure: string, options: Options & { exact?: boolean } = {}): Sensitivity {
  const { exact = false, ...rest } = options;
  return call((...json) => wasm.sensitivity(...json, freshSeed()), rest, [scenario, measure, exact]) as Sensitivity;
}

/** A copy of the scenario with a setting such as `fighters.party.hp+=2`. */
export function set<S extends Exclude<Input, string>>(scenario: S, setting: string, options: Pick<Options, "lang"> = {}): S {
  return call(wasm.set, options, [scenario, setting]) as S;
}

/** Throws the dice that are needed, and gives their faces. It also sees the roll so far. */
export type Thrower<K extends Kind = Kind> = (needs: Needs, soFar: Rolled<K>) => readonly number[] | Promise<readonly number[]>;

/** Rolls with the host's dice or with physical ones, asking `thrower` for each wave in turn. */
export async function rollWith<K extends Kind = Kind>(
  input: Input<K>,
  thrower: Thrower<K>,
  options: Omit<Options, "seed" | "partial"> = {},
): Promise<Rolled<K>> {
  // The host may change its scenario while the dice are in the air.
  const scenario = worded(options, () => plain(input));
  const asked = { ...options, faces: options?.faces ?? [], partial: true, seed: undefined };
  for (;;) {
    const soFar = call(rollAfresh, asked, scenario) as Rolled<K>;
    if (!soFar.needs) return soFar;
    const given = [...asked.faces];
    const thrown = await thrower(soFar.needs, soFar);
    if (thrown?.length !== soFar.needs.count) throw new Refused("wrongCount", "faces").inLanguage(asked.lang);
    asked.faces = [...given, ...thrown];
  }
}

/** One entry of a menu. */
export interface Preset {
  /** What a scenario calls it. */
  name: string;
  /** What a person calls it. */
  label: string;
}

/** The presets and choices for menus, under keys such as `nwod.weapon`. */
export function presets(options: Pick<Options, "lang"> = {}): Record<string, Preset[]> {
  return call(wasm.presets, options) as Record<string, Preset[]>;
}

/** The words for a kind itself, or for one of its fields or choices; the key if there are none. */
export function label(kind: Kind, key: string, options: Pick<Options, "lang"> = {}): string {
  return call((...json) => wasm.label(...json, false), options, [String(kind), String(key)]) as string;
}

/** The words for one of a kind's measures or values. */
export function measureLabel(kind: Kind, name: string, options: Pick<Options, "lang"> = {}): string {
  return call((...json) => wasm.label(...json, true), options, [String(kind), String(name)]) as string;
}
