// From a result's changes to edits of the tokens' sheets, which can be applied and taken back.
import type { Change } from "kostky/slim";
import { read, type Table, written } from "./tables.js";
import type { Token } from "./tokens.js";

/** The fields of one sheet that a result changes. Null stands for one that is absent. */
export interface Edit {
  id: string;
  before: Table;
  after: Table;
}

/** The map says where a token is. */
const NOT_ON_A_SHEET = ["position"];

export function editsOf(tokens: Token[], changes: Change[] = []): Edit[] {
  const sheets = new Map(tokens.map(({ id, sheet }) => [id, sheet]));
  return [...sheets].flatMap(([id, sheet]) => {
    const own = changes.filter((change) => change.id === id).map(({ field, after }) => ({ path: field.split("."), after }));
    const changed = own.reduce((soFar, { path, after }) => written(soFar, path, after ?? undefined), sheet);
    const fields = own.map(({ path: [field = ""] }) => field).filter((field) => !NOT_ON_A_SHEET.includes(field));
    const pick = (from: Table): Table => Object.fromEntries(fields.map((field) => [field, read(from, [field]) ?? null]));
    return fields.length > 0 ? [{ id, before: pick(sheet), after: pick(changed) }] : [];
  });
}

export function reversed({ id, before, after }: Edit): Edit {
  return { id, before: after, after: before };
}

/** The sheet after the edit; nothing, if one of its fields has changed meanwhile, since that would be lost. */
export function edited(sheet: Table, { before, after }: Edit): Table | undefined {
  const isAsItWas = Object.entries(before).every(([field, value]) => isSame(read(sheet, [field]) ?? null, value));
  return isAsItWas ? Object.entries(after).reduce((soFar, [field, value]) => written(soFar, [field], value ?? undefined), sheet) : undefined;
}

function isSame(a: unknown, b: unknown): boolean {
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return a === b;
  return Object.keys({ ...a, ...b }).every((key) => isSame(read(a, [key]), read(b, [key])));
}
