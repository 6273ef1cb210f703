import * as wasm from "./generated/kostky.js";
import type * as Generated from "./generated/types.js";
import { call, freshSeed } from "./module.js";
import type { Frozen, Input, Options, State } from "./types.js";

/** The kinds that have decisions. */
export type PlayKind = `${"nwod" | "k6"}.${"fight" | "day"}`;

/** An action as in `nwod.turn`, or an intent as in `k6.round`. */
export type Choice<K extends PlayKind = PlayKind> = K extends `nwod.${string}` ? Generated.NwodDeclaration : Generated.K6Declaration;

/** What DrD k6 successes go to. */
export interface Spending {
  spend: Generated.K6Effect[];
}

type Labelled<T> = T & { label: string };
type Asked<Kind> = Omit<Extract<Generated.Prompt, { kind: Kind }>, "options" | "declared">;

/** What a play waits for. The first option is always what the tactic would do. */
export type Need<K extends PlayKind = PlayKind> =
  | (Asked<"choice"> & { options: Labelled<Choice<K>>[]; declared: Labelled<Choice<K>>[] })
  | (Asked<"spend"> & { options: Labelled<Spending>[] })
  | Asked<"dice">;

/** Where a play stands, and what has happened since the last reply. */
export interface Reply<K extends PlayKind = PlayKind> extends Omit<Generated.Reply, "kind" | "state" | "needs" | "measures" | "odds" | "advise"> {
  kind: K;
  state: State<K>;
  /** Absent at the end. */
  needs?: Need<K>;
  /** Only at the end. */
  measures?: Record<string, number>;
  /** Only if they were asked for. */
  odds?: Generated.Odds;
  /** Only if it was asked for. */
  advise?: Advice<K>;
}

type Rating = Pick<Generated.Rated, "label" | "value" | "interval" | "is_tactic" | "may_be_best">;

/** The result of `advise`. An option can be sent to a play as it is. */
export interface Advice<K extends PlayKind = PlayKind> extends Omit<Generated.Advice, "kind" | "options"> {
  kind: K;
  /** Those of the side's next decision, best first. */
  options: ((Choice<K> | Spending) & Rating)[];
}

export type AdviceOptions = Pick<Options, "for" | "against" | "only" | "goal" | "budget" | "trials" | "seed">;

type Loose<T> = T extends unknown ? Frozen<Omit<T, "who"> & { who?: string; label?: string }> : never;

/** A fighter as he is written. */
export type Fighter<K extends PlayKind = PlayKind> = K extends `nwod.${string}` ? Generated.NwodFighter : Generated.K6Fighter;

/** A wound of the game master's, or its healing. */
export interface Wound {
  who: string;
  points: number;
  damage_type?: string;
}

/** What a game master can name, each with its words. */
export interface Improvisations {
  circumstances: Record<string, string>;
  damage_types: Record<string, string>;
}

/** What a play is told or asked. */
export type Request<K extends PlayKind = PlayKind> =
  | { choose: number | Loose<Choice<K> | Spending> }
  | { faces: readonly number[] }
  | { successes: number }
  | { throw: true }
  | { undo: number }
  | { redo: number }
  | { set: Readonly<Record<string, unknown>> }
  | { join: Frozen<Fighter<K> & { like?: string }> }
  | { hurt: Wound }
  | { heal: Wound }
  | { circumstance: { who: string; what: string; amount?: number } }
  | { remove: string }
  | { roll: string }
  | { next: Exclude<Input<PlayKind>, string> }
  | { odds: Pick<Options, "budget" | "trials" | "precision" | "seed" | "measures"> }
  | { advise: AdviceOptions }
  | { log: Record<string, never> };

/** A fight in progress. A request that is refused throws a `KostkyError`, and changes nothing. */
export interface Play<K extends PlayKind = PlayKind> {
  /** The reply to the last request that changed it, or else its first. */
  readonly reply: Reply<K>;
  /** How many requests `undo` could take back. */
  readonly requests: number;
  /** How many `redo` could make again. */
  readonly undone: number;
  readonly improvisations: Improvisations;
  /** Everybody's sheet as he would come to a further fight: wounded, but on his feet and armed. */
  sheets(): Fighter<K>[];
  /** Takes a request, or a line as a person would type it at `kostky play`. */
  send(request: Request<K> | string): Reply<K>;
  /** The whole play as a text, which `play` and the command both open. */
  save(): string;
}

export type PlayOptions = Pick<Options, "lang" | "seed" | "control" | "dice" | "measures">;

/** Begins to play a fight, or goes on with the text of a saved play. */
export function play<K extends PlayKind = PlayKind>(scenario: Input<K>, options: PlayOptions = {}): Play<K> {
  let inner: wasm.Play;
  const begin = (settings: string, json: string): string | undefined => {
    // A saved play may be far longer than a scenario, so it is handed over as it is.
    inner = new wasm.Play(settings, typeof scenario === "string" ? scenario : json, freshSeed());
    return inner.reply();
  };
  call(begin, options, typeof scenario === "string" ? null : scenario);
  const worded = { lang: options?.lang };
  const counts = (): [number, number] => call(() => inner.counts(), worded) as [number, number];
  return {
    get requests() {
      return counts()[0];
    },
    get undone() {
      return counts()[1];
    },
    get improvisations() {
      return call(() => inner.improvisations(), worded) as Improvisations;
    },
    sheets: () => call(() => inner.sheets(), worded) as Fighter<K>[],
    get reply() {
      return call(() => inner.reply(), worded) as Reply<K>;
    },
    send: (request) => call((_, json) => inner.send(json), worded, request) as Reply<K>,
    save: () => call(() => inner.save(), worded) as string,
  };
}

/** The play that gives one side the best chance to win. It can take seconds, so in a page call it in a worker. */
export function advise<K extends PlayKind = PlayKind>(scenario: Input<K>, options: AdviceOptions & Pick<Options, "lang">): Advice<K> {
  return call((...json) => wasm.advise(...json, freshSeed()), options, scenario) as Advice<K>;
}
