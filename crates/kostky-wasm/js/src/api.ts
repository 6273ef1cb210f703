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
export { type Advice, type AdviceOptions, advise, type Choice, type Need, type Play, play, type PlayKind, type PlayOptions, type Reply, type Request, type Spending } from "./play.js";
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
