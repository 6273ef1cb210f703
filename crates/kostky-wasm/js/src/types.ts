// The generated types, narrowed by the scenario's kind and fitted to JavaScript.
import type * as Generated from "./generated/types.js";

export type Kind = Generated.Scenario["kind"];

/** Inputs are only read, so they may be `as const` or frozen. */
export type Frozen<T> = T extends object ? { readonly [Field in keyof T]: Frozen<T[Field]> } : T;

/** A scenario, or dice notation. */
export type Input<K extends Kind = Kind> = (Frozen<Generated.Scenario> & { kind: K }) | string;

/** The fields of a scenario that a roll has changed. */
export type State<K extends Kind = Kind> = K extends unknown ? Partial<Omit<Extract<Generated.Scenario, { kind: K }>, "kind">> : never;

/** The result of `roll`. */
export interface Rolled<K extends Kind = Kind> extends Omit<Generated.Rolled, "kind" | "state"> {
  kind: K;
  /** Lay it over the scenario for the next call. */
  state?: State<K>;
}

/** Each call reads the options that it has a use for. The package has neither threads nor fractions. */
export interface Options extends Frozen<Omit<Generated.Options, "seed" | "threads" | "fractions">> {
  /** For `roll`, `simulate` and `play`. Without one, a fresh one is drawn and reported. */
  seed?: number | bigint | string;
}
