import type { Scenario } from "kostky";

export type Table = Record<string, unknown>;
export type Path = (string | number)[];

/** A scenario while it is being edited: only its kind is sure to be valid. */
export type Draft = Table & { kind: Scenario["kind"] };

export function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function read(root: unknown, path: Path): unknown {
  return path.reduce((value, key) => (value as Table | undefined)?.[key], root) ?? undefined;
}

/** Sets a field, making the tables on the way to it; `undefined` takes the field away. */
export function write(root: Table, [key = "", ...rest]: Path, value: unknown): void {
  if (rest.length > 0) {
    if (typeof root[key] !== "object" || root[key] === null) root[key] = typeof rest[0] === "number" ? [] : {};
    write(root[key] as Table, rest, value);
  } else if (value === undefined) {
    Reflect.deleteProperty(root, key);
  } else {
    root[key] = value;
  }
}
