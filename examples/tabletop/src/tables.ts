// Reading and changing plain data by a path.

export type Table = Record<string, unknown>;
export type Path = readonly (string | number)[];

export function isTable(value: unknown): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Null counts as absent, as it does for Kostky. */
export function read(root: unknown, path: Path): unknown {
  const step = (value: unknown, key: string | number): unknown =>
    typeof value === "object" && value !== null && Object.hasOwn(value, key) ? (value as Table)[key] : undefined;
  return path.reduce(step, root) ?? undefined;
}

/** A copy with a field set, and the tables on the way to it made; `undefined` takes the field away. */
export function written<Root>(root: Root, [key, ...rest]: Path, value: unknown): Root {
  if (key === undefined) return value as Root;
  const inner = written(read(root, [key]), rest, value);
  if (Array.isArray(root)) return root.with(Number(key), inner) as Root;
  const fields = Object.entries({ ...(isTable(root) ? root : {}), [key]: inner });
  return Object.fromEntries(fields.filter(([, field]) => field !== undefined)) as Root;
}

/** Each field in which two values differ, with what it is `after`. A list differs as a whole. */
export function differences(before: unknown, after: unknown, path: Path = []): [Path, unknown][] {
  if (!isTable(before) || !isTable(after)) return JSON.stringify(before) === JSON.stringify(after) ? [] : [[path, after]];
  const keys = Object.keys({ ...before, ...after });
  // A key of one's own may have a dot in it, or may have to go altogether.
  const isWhole = ["counters", "timers"].includes(String(path.at(-1))) && keys.some((key) => !/^\p{L}[^.]*$/u.test(key) || !(key in after));
  const each = keys.flatMap((key) => differences(read(before, [key]), read(after, [key]), [...path, key]));
  return isWhole && each.length > 0 ? [[path, after]] : each;
}

/** The tables in a list, if that is what it is. */
export function tablesIn(list: unknown): Table[] {
  return Array.isArray(list) ? list.filter(isTable) : [];
}

/** The name, or else the first of `name 2`, `name 3` and so on that is not taken. */
export function freeName(name: string, taken: readonly unknown[]): string {
  const stem = name.replace(/ \d+$/, "");
  let free = name;
  for (let number = 2; taken.includes(free); number++) free = `${stem} ${number}`;
  return free;
}
