// Actions and questions name the characters, so a new name or a removal has to reach them too.
import { isTable, type Path, read, type Table, tablesIn, written } from "../../../tabletop/src/tables.js";
import type { Draft } from "../draft.js";

export const REFERENCES = [
  "who", "target", "targets", "order", "by", "victim", "relative_to", "item", "held_by",
  "toward", "away_from", "patient", "against", "aimed_at",
];
/** An action or a circumstance can do without these. Without any other, it means nothing. */
const SPARE = ["order", "held_by", "aimed_at"];
/** The measures that are named after sides. */
const OF_SIDES = ["wins", "fallen"];
const MEASURE = /@(\w+)\.(?:"([^"]*)"|([\p{L}\p{N}_]+))/gu;
const GONE = Symbol("gone");

export function isReference(path: Path): boolean {
  return REFERENCES.includes(String(path.findLast((step) => typeof step === "string")));
}

/** The names that a sheet stands for: with a `count`, they are numbered. */
export function namesOf({ name, count }: Table): string[] {
  const several = Math.min(Number(count) || 0, 128);
  return several > 0 ? Array.from({ length: several }, (_, at) => `${name} ${at + 1}`) : [String(name)];
}

/** Those of all characters and items, as they are written. */
export function namesIn(draft: Draft): unknown[] {
  return Object.values(draft).flatMap((field) => tablesIn([field].flat()).map(({ name }) => name));
}

export function sideOf({ name, side }: Table): string {
  return String(side || name);
}

export function measureName(measure: string, name: string): string {
  return /^[\p{L}\p{N}_]+$/u.test(name) ? `@${measure}.${name}` : `@${measure}."${name}"`;
}

/** The draft with the sheet at `path` under a new name. */
export function renamed(draft: Draft, path: Path, name: string): Draft {
  // One who has no name goes by his part, such as `target`.
  const sheet: Table = { name: path.at(-1), ...(read(draft, path) as Table) };
  const isFollowed = !sheet.side && tablesIn(draft.fighters).some((other) => other.side === sheet.name);
  const next = written(draft, path, { ...sheet, name: name || undefined, ...(isFollowed && { side: sheet.name }) });
  const after = namesOf({ ...sheet, name: name || path.at(-1) });
  const names = new Map(namesOf(sheet).map((old, at) => [old, after[at] ?? name]));
  return follow(next, names, new Map(sheet.side || isFollowed ? [] : [[String(sheet.name), name]]));
}

/** The draft without one entry of a list, and without all that was about it. */
export function withoutEntry(draft: Draft, list: Path, at: number): Draft {
  const entries = read(draft, list) as unknown[];
  const [entry, next] = [entries[at], written(draft, list, entries.toSpliced(at, 1))];
  if (!isTable(entry) || entry.name === undefined || list.at(-1) === "abilities") return next;
  const isLast = tablesIn(next.fighters).every((other) => sideOf(other) !== sideOf(entry));
  return follow(next, new Map(namesOf(entry).map((name) => [name, GONE])), new Map(isLast ? [[sideOf(entry), GONE]] : []));
}

type Fates = Map<string, string | typeof GONE>;

function follow(draft: Draft, names: Fates, sides: Fates): Draft {
  const inQuestion = (text: string): string | typeof GONE => {
    let isGone = false;
    const next = text.replace(MEASURE, (whole, measure: string, quoted?: string, bare?: string) => {
      const fate = (OF_SIDES.includes(measure) ? sides : names).get(quoted ?? bare ?? "");
      isGone ||= fate === GONE;
      return typeof fate === "string" ? measureName(measure, fate) : whole;
    });
    return isGone ? GONE : next;
  };
  const visit = (value: unknown, path: Path): unknown => {
    if (typeof value === "string") {
      return ["ask", "given"].includes(String(path[0])) ? inQuestion(value) : isReference(path) ? (names.get(value) ?? value) : value;
    }
    if (Array.isArray(value)) {
      const left = value.map((entry, at) => visit(entry, [...path, at])).filter((entry) => entry !== GONE);
      return left.length === 0 && value.length > 0 && path.length > 1 && isReference(path) ? GONE : left;
    }
    if (!isTable(value)) return value;
    const fields = Object.entries(value).map(([key, field]) => [key, visit(field, [...path, key])] as const);
    const isVoid = path.length > 1 && fields.some(([key, field]) => field === GONE && REFERENCES.includes(key) && !SPARE.includes(key));
    return isVoid ? GONE : Object.fromEntries(fields.filter(([, field]) => field !== GONE));
  };
  return visit(draft, []) as Draft;
}
