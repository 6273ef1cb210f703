// Writes a call's arguments for the module. ../../src/question.rs gives the layout.
import { type Refusal, Refused } from "./refusals.js";

const enum Tag {
  Null,
  False,
  True,
  Number,
  Text,
  List,
  Table,
  End,
}

const MAX_UNITS = 1 << 21;
/** Deeper than any field, and soon reached by an object that holds itself. */
const MAX_DEPTH = 32;

const float = new Float64Array(1);
const floatUnits = new Uint16Array(float.buffer);

/** The options and the input, as the module reads them. */
export function question(options: unknown, input: unknown = null): Uint16Array {
  const writer = new Writer();
  writer.value(options ?? {});
  writer.value(input);
  return writer.finish();
}

/** An input as it was at one moment. It can stand for that input in later questions. */
export class Snapshot {
  readonly units: Uint16Array;

  constructor(input: unknown) {
    const writer = new Writer();
    writer.value(input);
    this.units = writer.finish().slice();
  }
}

/** The last call's buffer. It is taken away while in use, since a getter could call us again. */
let spare: Uint16Array | undefined;

class Writer {
  #units = spare ?? new Uint16Array(1024);
  #length = 0;
  /** The way to the value that is being written. */
  readonly #path: (string | number)[] = [];

  constructor() {
    spare = undefined;
  }

  finish(): Uint16Array {
    spare = this.#units;
    return this.#units.subarray(0, this.#length);
  }

  value(given: unknown): void {
    const value: unknown = hasJsonForm(given) ? given.toJSON() : given;
    if (typeof value === "string") this.#text(value);
    else if (typeof value === "number" && Number.isFinite(value)) this.#number(value);
    // As texts, these are read like any number that a user typed.
    else if (typeof value === "number" || typeof value === "bigint") this.#text(String(value));
    else if (typeof value === "boolean") this.#tag(value ? Tag.True : Tag.False);
    else if (value === null || value === undefined) this.#tag(Tag.Null);
    else if (typeof value !== "object") this.#refuse("notPlain");
    else if (this.#path.length > MAX_DEPTH) throw new Refused("tooDeep");
    else if (value instanceof Snapshot) this.#snapshot(value);
    else if (Symbol.iterator in value) this.#list(value as Iterable<unknown>);
    else if (showsAllFields(value)) this.#table(value as Record<string, unknown>);
    else this.#refuse("notPlain");
  }

  #snapshot({ units }: Snapshot): void {
    const at = this.#tag(Tag.Null, units.length - 1);
    this.#units.set(units, at - 1);
  }

  #list(entries: Iterable<unknown>): void {
    this.#tag(Tag.List);
    let place = 0;
    for (const entry of entries) this.#within(place++, entry);
    this.#tag(Tag.End);
  }

  #table(fields: Record<string, unknown>): void {
    this.#tag(Tag.Table);
    for (const key of Object.keys(fields)) {
      const field = fields[key];
      if (field === undefined) continue;
      this.#text(key);
      this.#within(key, field);
    }
    this.#tag(Tag.End);
  }

  #within(step: string | number, value: unknown): void {
    this.#path.push(step);
    this.value(value);
    this.#path.pop();
  }

  #number(value: number): void {
    const at = this.#tag(Tag.Number, 4);
    float[0] = value;
    for (let part = 0; part < 4; part++) this.#units[at + part] = floatUnits[part] as number;
  }

  #text(text: string): void {
    const at = this.#tag(Tag.Text, 2 + text.length);
    const units = this.#units;
    let bits = 0;
    units[at] = text.length;
    units[at + 1] = text.length >>> 16;
    for (let place = 0; place < text.length; place++) bits |= units[at + 2 + place] = text.charCodeAt(place);
    if (bits >= 0xd800 && /\p{Surrogate}/u.test(text)) this.#refuse("halfCharacter");
  }

  /** Gives the place of the `more` units that follow it. */
  #tag(tag: Tag, more = 0): number {
    const at = this.#length;
    this.#length += 1 + more;
    if (this.#length > MAX_UNITS) throw new Refused("tooLarge");
    if (this.#length > this.#units.length) {
      const units = new Uint16Array(2 * this.#length);
      units.set(this.#units);
      this.#units = units;
    }
    this.#units[at] = tag;
    return at + 1;
  }

  #refuse(why: Refusal): never {
    throw new Refused(why, this.#path.join("."));
  }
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
