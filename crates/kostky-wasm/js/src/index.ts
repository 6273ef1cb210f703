import { KostkyError } from "./error.js";
import * as wasm from "./generated/kostky.js";
import type { Needs, Odds, Sheet } from "./generated/types.js";
import { call, freshSeed } from "./module.js";
import { question } from "./question.js";
import type { Input, Kind, Options, Rolled } from "./types.js";

export { KostkyError };
export { type FoundryRoll, type FoundryTerm, toFoundryRolls } from "./foundry.js";
export type * from "./generated/types.js";
export { init, memoryBytes } from "./module.js";
export type { Input, Kind, Options, Rolled, State } from "./types.js";

/** What needs no dice. */
export function calc(input: Input, options: Options = {}): Sheet {
  return call(() => wasm.calc(question(options, input))) as Sheet;
}

/** Resolves it once, with every die, the events, the story and the state afterwards. */
export function roll<K extends Kind = "notation">(input: Input<K>, options: Options = {}): Rolled<K> {
  return call(() => wasm.roll(question(options, input), freshSeed())) as Rolled<K>;
}

/** The exact odds. A whole fight can take seconds, so in a page call this in a worker. */
export function odds(input: Input, options: Options = {}): Odds {
  return call(() => wasm.odds(question(options, input))) as Odds;
}

/** The odds from many trials. */
export function simulate(input: Input, options: Options = {}): Odds {
  return call(() => wasm.simulate(question(options, input), freshSeed())) as Odds;
}

/** Throws the dice that are needed, and gives their faces. It also sees the roll so far. */
export type Thrower = (needs: Needs, soFar: Rolled) => number[] | Promise<number[]>;

/** Rolls with the host's dice or with physical ones, asking `thrower` for each wave in turn. */
export async function rollWith<K extends Kind = "notation">(
  input: Input<K>,
  thrower: Thrower,
  options: Omit<Options, "seed" | "partial"> = {},
): Promise<Rolled<K>> {
  let faces = options.faces ?? [];
  for (;;) {
    const soFar = roll<K>(input, { ...options, faces, partial: true });
    if (!soFar.needs) return soFar;
    const thrown = await thrower(soFar.needs, soFar);
    if (!Array.isArray(thrown) || thrown.length !== soFar.needs.count) {
      const message = `faces: ${soFar.needs.count} were asked for, but got ${Array.isArray(thrown) ? thrown.length : "no list"}`;
      throw new KostkyError({ code: "wrong-count", path: "faces", message });
    }
    faces = [...faces, ...thrown];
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
  return call(() => wasm.presets(question(options))) as Record<string, Preset[]>;
}

/** The words for a kind itself, or for one of its fields or choices; the key if there are none. */
export function label(kind: Kind, key: string, options: Pick<Options, "lang"> = {}): string {
  return call(() => wasm.label(question(options, [String(kind), String(key)]), false)) as string;
}

/** The words for one of a kind's measures or values. */
export function measureLabel(kind: Kind, name: string, options: Pick<Options, "lang"> = {}): string {
  return call(() => wasm.label(question(options, [String(kind), String(name)]), true)) as string;
}
