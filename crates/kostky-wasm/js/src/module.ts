import { type ErrorData, KostkyError } from "./error.js";
import load, { type InitInput, initSync } from "./generated/kostky.js";
import { plain } from "./plain.js";
import { Refused } from "./refusals.js";
import type { Options } from "./types.js";

let isLoaded = false;
let loading: Promise<void> | undefined;

/** Where `kostky.wasm` is, or its bytes. */
export type Source = string | URL | BufferSource | Response;

/** Loads the module from what `find` gives, unless that has been done or begun. */
export function loadOnce(find: () => Source | Promise<Source>): Promise<void> {
  if (isLoaded) return Promise.resolve();
  loading ??= load({ module_or_path: find() as InitInput }).then(
    () => void (isLoaded = true),
    (error: unknown) => {
      // Lets a later call try again.
      loading = undefined;
      throw error;
    },
  );
  return loading;
}

export function initFromBytes(module: BufferSource): void {
  initSync({ module });
  isLoaded = true;
}

/** Runs `work`, and words what it refuses in the language of `options`. */
export function worded<T>(options: Pick<Options, "lang"> | null, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Refused ? error.inLanguage(options?.lang) : error;
  }
}

/** One of the module's functions. ../../src/lib.rs says what it gives and throws. */
type Verb = (options: string, input: string) => string | undefined;

export function call(verb: Verb, options: Pick<Options, "lang">, input?: unknown): unknown {
  if (!isLoaded) {
    throw new KostkyError({ code: "not-initialised", path: "", message: "await init() before any other call" });
  }
  return worded(options, () => {
    const answer = ask(verb, JSON.stringify(plain(options ?? {})), JSON.stringify(plain(input)));
    if (answer === undefined) throw new Refused("huge");
    return JSON.parse(answer) as unknown;
  });
}

function ask(verb: Verb, options: string, input: string): string | undefined {
  try {
    return verb(options, input);
  } catch (thrown) {
    throw typeof thrown === "string" ? new KostkyError(JSON.parse(thrown) as ErrorData) : thrown;
  }
}

/** 48 random bits, which are short enough to type again. */
export function freshSeed(): bigint {
  return (crypto.getRandomValues(new BigUint64Array(1))[0] as bigint) >> 16n;
}
