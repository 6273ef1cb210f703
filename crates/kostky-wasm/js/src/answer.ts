// Reads what the module leaves in its memory. ../../src/answer.rs gives the layout.

const enum Tag {
  Null,
  Bool,
  Small,
  Float,
  Fixed,
  Stored,
  List,
  Table,
  End,
}

// A name may begin with a byte order mark, and then keeps it.
const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });
const bits = new DataView(new ArrayBuffer(8));
/** The names of fields and choices, by their address and then by their length. */
const fixed = new Map<number, string[]>();

let bytes: Uint8Array = new Uint8Array();
let cells: Int32Array = new Int32Array();
let at = 0;
let text = "";

/** Whether all went well, and the report or else the error. */
export function readAnswer(memory: WebAssembly.Memory, address: number): [boolean, unknown] {
  // Memory that grows empties the old views of it.
  if (bytes.length === 0) [bytes, cells] = [new Uint8Array(memory.buffer), new Int32Array(memory.buffer)];
  at = address >>> 2;
  const isWell = cell(0) === 1;
  text = decode(cell(1), cell(2));
  at += 3;
  return [isWell, readValue()];
}

function cell(part: number): number {
  return cells[at + part] as number;
}

function decode(address: number, length: number): string {
  return utf8.decode(bytes.subarray(address >>> 0, (address >>> 0) + length));
}

function readFixed(address: number, length: number): string {
  let byLength = fixed.get(address);
  if (!byLength) fixed.set(address, (byLength = []));
  return (byLength[length] ??= decode(address, length));
}

function isAtEnd(): boolean {
  if ((cell(0) as Tag) !== Tag.End) return false;
  at += 3;
  return true;
}

function readValue(): unknown {
  const tag = cell(0) as Tag;
  const a = cell(1);
  const b = cell(2);
  at += 3;
  switch (tag) {
    case Tag.Bool:
      return a === 1;
    case Tag.Small:
      return a;
    case Tag.Float:
      bits.setInt32(0, b);
      bits.setInt32(4, a);
      return bits.getFloat64(0);
    case Tag.Fixed:
      return readFixed(a, b);
    case Tag.Stored:
      return text.slice(a, b);
    case Tag.List: {
      const list = [];
      while (!isAtEnd()) list.push(readValue());
      return list;
    }
    case Tag.Table: {
      // No key is a user's name by itself, so none is `__proto__`.
      const table: Record<string, unknown> = {};
      while (!isAtEnd()) table[readValue() as string] = readValue();
      return table;
    }
    default:
      return null;
  }
}
