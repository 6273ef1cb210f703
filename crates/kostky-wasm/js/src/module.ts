import { Reader } from "./answer.js";
import { type ErrorData, KostkyError } from "./error.js";
import load, { type InitInput, initSync } from "./generated/kostky.js";
import { question } from "./question.js";
import { Refused } from "./refusals.js";
import type { Options } from "./types.js";

let reader: Reader | undefined;
let loading: Promise<void> | undefined;

/**
 * Loads the module, once. Await it before any other call, except in Node.
 *
 * @param source Where `kostky.wasm` is, if it is not beside this file.
 */
export function init(source?: string | URL | BufferSource | Response): Promise<void> {
  if (reader) return Promise.resolve();
  loading ??= load(source === undefined ? undefined : { module_or_path: source as InitInput }).then(
    (exports) => void (reader = new Reader(exports.memory)),
    (error: unknown) => {
      // Lets a later call try again.
      loading = undefined;
      throw error;
    },
  );
  return loading;
}

export function initFromBytes(module: BufferSource): void {
  reader = new Reader(initSync({ module }).memory);
}

/** How much memory the module has taken. WebAssembly never gives any back. */
export function memoryBytes(): number {
  return reader?.memory.buffer.byteLength ?? 0;
}

/** Runs `work`, and words what it refuses in the language of `options`. */
export function worded<T>(options: Pick<Options, "lang"> | null, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Refused ? error.inLanguage(options?.lang) : error;
  }
}

export function call(verb: (question: Uint16Array) => number, options: Pick<Options, "lang">, input?: unknown): unknown {
  const module = reader;
  if (!module) {
    throw new KostkyError({ code: "not-initialised", path: "", message: "await init() before any other call" });
  }
  const [isWell, answer] = worded(options, () => module.answer(verb(question(options, input))));
  if (!isWell) throw new KostkyError(answer as ErrorData);
  return answer;
}

const entropy = new Uint32Array(256);
let unused = 0;

/** 48 random bits. They are fetched in bulk, since each fetch costs as much as a small roll. */
export function freshSeed(): number {
  if (unused === 0) unused = crypto.getRandomValues(entropy).length;
  unused -= 2;
  return (entropy[unused] ?? 0) * 0x10000 + ((entropy[unused + 1] ?? 0) >>> 16);
}
