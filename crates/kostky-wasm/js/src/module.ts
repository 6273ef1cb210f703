import { readAnswer } from "./answer.js";
import { type ErrorData, KostkyError } from "./error.js";
import load, { type InitInput, initSync } from "./generated/kostky.js";

let memory: WebAssembly.Memory | undefined;
let loading: Promise<void> | undefined;

/**
 * Loads the module, once. Await it before any other call, except in Node.
 *
 * @param source Where `kostky.wasm` is, if it is not beside this file.
 */
export function init(source?: string | URL | BufferSource | Response): Promise<void> {
  if (memory) return Promise.resolve();
  loading ??= load(source === undefined ? undefined : { module_or_path: source as InitInput }).then(
    (exports) => void (memory = exports.memory),
    (error: unknown) => {
      // Lets a later call try again.
      loading = undefined;
      throw error;
    },
  );
  return loading;
}

export function initFromBytes(module: BufferSource): void {
  memory = initSync({ module }).memory;
}

/** How much memory the module has taken. WebAssembly never gives any back. */
export function memoryBytes(): number {
  return memory?.buffer.byteLength ?? 0;
}

export function call(verb: () => number): unknown {
  if (!memory) {
    throw new KostkyError({ code: "not-initialised", path: "", message: "await init() before any other call" });
  }
  const [isWell, answer] = readAnswer(memory, verb());
  if (!isWell) throw new KostkyError(answer as ErrorData);
  return answer;
}

/** JSON would turn NaN into null, and so into a default, and has no form for a bigint. */
function keepNumbers(_key: string, value: unknown): unknown {
  const isOdd = typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value));
  if (isOdd) return String(value);
  return ArrayBuffer.isView(value) ? Array.from(value as Uint32Array) : value;
}

export function toJson(value: unknown): string {
  try {
    return JSON.stringify(value, keepNumbers) ?? "null";
  } catch (error) {
    throw new KostkyError({ code: "syntax", path: "", message: `not plain data: ${String(error)}` });
  }
}

const entropy = new Uint32Array(256);
let unused = 0;

/** 48 random bits. They are fetched in bulk, since each fetch costs as much as a small roll. */
export function freshSeed(): number {
  if (unused === 0) unused = crypto.getRandomValues(entropy).length;
  unused -= 2;
  return (entropy[unused] ?? 0) * 0x10000 + ((entropy[unused + 1] ?? 0) >>> 16);
}
