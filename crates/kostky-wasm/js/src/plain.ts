// `JSON.stringify` alone would turn NaN into null, and a promise or a Map into an empty object.
import { Refused } from "./refusals.js";

/** In characters, with two for each value. */
const MAX_SIZE = 1 << 21;
/** Deeper than any field, and soon reached by an object that holds itself. */
const MAX_DEPTH = 32;

/** A copy of an input that JSON can carry whole. What it could not is refused, with its place. */
export function plain(input: unknown): unknown {
  let size = 0;

  function counted<T>(value: T, path: string[]): T {
    size += 2 + (typeof value === "string" ? value.length : 0);
    if (size > MAX_SIZE) throw new Refused("tooLarge");
    if (typeof value === "string" && /\p{Surrogate}/u.test(value)) throw new Refused("halfCharacter", path.join("."));
    return value;
  }

  function copy(given: unknown, path: string[]): unknown {
    const value = counted(hasJsonForm(given) ? given.toJSON() : given, path) ?? null;
    if (value === null || typeof value === "string" || typeof value === "boolean") return value;
    // As texts, these are read like any number that a user typed. The exponent tells of lost digits.
    if (typeof value === "number") return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value : value.toExponential();
    if (typeof value === "bigint") return String(value);
    if (typeof value !== "object") throw new Refused("notPlain", path.join("."));
    if (path.length > MAX_DEPTH) throw new Refused("tooDeep");
    if (Symbol.iterator in value) return Array.from(value as Iterable<unknown>, (entry, place) => copy(entry, [...path, String(place)]));
    if (!showsAllFields(value)) throw new Refused("notPlain", path.join("."));
    const fields = Object.entries(value).filter(([, field]) => field !== undefined);
    return Object.fromEntries(fields.map(([key, field]) => [counted(key, path), copy(field, [...path, key])]));
  }

  return copy(input, []);
}

function hasJsonForm(value: unknown): value is { toJSON(): unknown } {
  return typeof value === "object" && typeof (value as { toJSON?: unknown } | null)?.toJSON === "function";
}

/** A promise, or an object that inherits fields or getters, would pass for one that is all defaults. */
function showsAllFields(value: object): boolean {
  let parent = Object.getPrototypeOf(value) as object | null;
  if (parent === Object.prototype) return true;
  for (; parent && Object.getPrototypeOf(parent); parent = Object.getPrototypeOf(parent) as object | null) {
    if (Object.values(Object.getOwnPropertyDescriptors(parent)).some((field) => field.get ?? field.enumerable)) return false;
  }
  return !(Symbol.toStringTag in value);
}
