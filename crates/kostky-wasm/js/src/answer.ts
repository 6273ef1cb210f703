// Reads what the module leaves in its memory. ../../src/answer.rs gives the layout.
import { Refused } from "./refusals.js";

const enum Tag {
  Null,
  Bool,
  Small,
  Float,
  Huge,
  Fixed,
  Stored,
  Key,
  List,
  Table,
  End,
}

/** More than the module has bytes of data, so that names do not share one. */
const SLOTS = 1 << 17;
const MAX_KEYS = 1024;
// A name may begin with a byte order mark, and then keeps it.
const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });
const bits = new DataView(new ArrayBuffer(8));

/** Makes plain objects, which start with room for more fields than `{}` does. */
const Table = Object.assign(function () {}, { prototype: Object.prototype }) as unknown as new () => Record<string, unknown>;

/** The same text in the form that the engine keeps keys in, which it need not look up again. */
function asKey(text: string): string {
  return Object.keys({ [text]: 0 })[0] as string;
}

/** Reads the answers of one module. */
export class Reader {
  /** The names of fields and choices that have come so far. */
  readonly #names: { address: number; length: number; text: string }[] = [];
  /** Each one's place among them, by the low bits of its address. */
  readonly #slots = new Uint16Array(SLOTS);
  /** The keys that are not fixed, such as the names of measures. */
  readonly #keys = new Map<string, string>();
  #bytes: Uint8Array = new Uint8Array();
  #cells: Int32Array = new Int32Array();
  #at = 0;
  #text = "";

  constructor(readonly memory: WebAssembly.Memory) {}

  /** Whether all went well, and the report or else the error. */
  answer(address: number): [boolean, unknown] {
    // Memory that grows empties the old views of it.
    if (this.#bytes.length === 0) {
      this.#bytes = new Uint8Array(this.memory.buffer);
      this.#cells = new Int32Array(this.memory.buffer);
    }
    const at = address >>> 2;
    this.#text = this.#decode(this.#cells[at + 2] as number, this.#cells[at + 3] as number);
    this.#at = at + 4;
    return [this.#cells[at] === 1, this.#value(this.#cells)];
  }

  #decode(address: number, length: number): string {
    return utf8.decode(this.#bytes.subarray(address >>> 0, (address >>> 0) + length));
  }

  #name(address: number, length: number): string {
    const slot = address & (SLOTS - 1);
    const known = this.#names[this.#slots[slot] as number];
    if (known?.address === address && known.length === length) return known.text;
    return this.#learn(slot, address, length);
  }

  #learn(slot: number, address: number, length: number): string {
    const place = this.#names.findIndex((name) => name.address === address && name.length === length);
    const name = this.#names[place] ?? { address, length, text: asKey(this.#decode(address, length)) };
    this.#slots[slot] = place < 0 ? this.#names.push(name) - 1 : place;
    return name.text;
  }

  #key(cells: Int32Array): string {
    const text = this.#text.slice(cells[this.#at + 2], cells[this.#at + 3]);
    this.#at += 4;
    let key = this.#keys.get(text);
    if (key === undefined) {
      // Users' names are among them, and there is no end to those.
      if (this.#keys.size === MAX_KEYS) this.#keys.clear();
      key = asKey(text);
      this.#keys.set(key, key);
    }
    return key;
  }

  #value(cells: Int32Array): unknown {
    const at = this.#at;
    const a = cells[at + 2] as number;
    const b = cells[at + 3] as number;
    this.#at = at + 4;
    switch ((cells[at] as number) & 0xff) {
      case Tag.Bool:
        return a === 1;
      case Tag.Small:
        return a;
      case Tag.Float:
        bits.setInt32(0, b);
        bits.setInt32(4, a);
        return bits.getFloat64(0);
      case Tag.Huge:
        throw new Refused("huge");
      case Tag.Fixed:
        return this.#name(a, b);
      case Tag.Stored:
        return this.#text.slice(a, b);
      case Tag.List:
        return this.#list(cells);
      case Tag.Table:
        return this.#table(cells);
      default:
        return null;
    }
  }

  #list(cells: Int32Array): unknown[] {
    const list = [];
    while (cells[this.#at] !== Tag.End) list.push(this.#value(cells));
    this.#at += 4;
    return list;
  }

  #table(cells: Int32Array): Record<string, unknown> {
    // No key is a user's name by itself, so none is `__proto__`.
    const table = new Table();
    for (let head; (head = cells[this.#at] as number) !== Tag.End; ) {
      const key = head === Tag.Key ? this.#key(cells) : this.#name(cells[this.#at + 1] as number, head >>> 8);
      table[key] = this.#value(cells);
    }
    this.#at += 4;
    return table;
  }
}
