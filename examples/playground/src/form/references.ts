// Actions and questions name the characters, so a new name or a removal has to reach them too.
import { isTable, type Path, read, type Table, tablesIn, written } from "../../../tabletop/src/tables.js";
import type { Draft } from "../draft.js";

export const REFERENCES = [
  "who", "target", "targets", "order", "by", "victim", "relative_to", "item", "held_by",
  "toward", "away_from", "patient", "against", "aimed_at", "after",
];
/** An action or a circumstance can do without these. Without any other, it means nothing. */
const SPARE = ["order", "held_by", "aimed_at"];
/** The measures that are named after sides. */
const OF_SIDES = ["wins", "fallen", "hp_lost"];
const MEASURE = /@(\w+)\.(?:"([^"]*)"|([\p{L}\p{N}_]+(?:\.[\p{L}\p{N}_]+)*))/gu;
const GONE = Symbol("gone");

export function isReference(path: Path): boolean {
  return REFERENCES.includes(String(path.findLast((step) => typeof step === "string")));
}

/** The names that a sheet stands for: with a `count`, they are numbered. */
export function namesOf({ name, count }: Table): string[] {
  const several = Math.min(Number(count) || 0, 128);
  return several > 0 ? Array.from({ length: several }, (_, at) => `${name} ${at + 1}`) : [String(name)];
}

/** The fighters, and in a day those of every encounter. */
export function everybodyIn(draft: Draft): Table[] {
  return [draft, ...tablesIn(draft.encounters)].flatMap(({ fighters }) => tablesIn(fighters));
}

/** The names that an entry of this list cannot have. Two encounters may each have a goblin. */
export function namesBeside(draft: Draft, list: Path): unknown[] {
  const others = list.length > 1 ? tablesIn(read(draft, list)) : everybodyIn(draft);
  return [...Object.values(draft).flatMap((field) => tablesIn([field].flat())), ...others].map(({ name }) => name);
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
  const isFollowed = !sheet.side && tablesIn(read(draft, path.slice(0, -1))).some((other) => other.side === sheet.name);
  const next = written(draft, path, { ...sheet, name: name || undefined, ...(isFollowed && { side: sheet.name }) });
  if (path.at(-2) === "abilities") return next;
  const after = namesOf({ ...sheet, name: name || path.at(-1) });
  const names: Fates = new Map([[String(sheet.name), name || String(path.at(-1))], ...namesOf(sheet).map((old, at) => [old, after[at] ?? name] as const)]);
  return followFrom(next, path, names, new Map(sheet.side || isFollowed ? [] : [[String(sheet.name), name]]));
}

/** The draft without one entry of a list, and without all that was about it. */
export function withoutEntry(draft: Draft, list: Path, at: number): Draft {
  const entries = read(draft, list) as unknown[];
  const [entry, next] = [entries[at], written(draft, list, entries.toSpliced(at, 1))];
  if (!isTable(entry) || entry.name === undefined || list.at(-1) === "abilities") return next;
  const isLast = everybodyIn(next).every((other) => sideOf(other) !== sideOf(entry));
  const names = [entry, ...tablesIn(entry.fighters)].flatMap((it) => [String(it.name), ...namesOf(it)]);
  return followFrom(next, [...list, at], new Map(names.map((name) => [name, GONE])), new Map(isLast ? [[sideOf(entry), GONE]] : []));
}

type Fates = Map<string, string | typeof GONE>;

/** Beyond an enemy's own encounter, a name that somebody else still has stays as it is. */
function followFrom(draft: Draft, path: Path, names: Fates, sides: Fates): Draft {
  const own = path.slice(0, 2);
  const next = path[0] === "encounters" && path.length > 2 ? written(draft, own, follow(read(draft, own) as Draft, names, sides)) : draft;
  const left = everybodyIn(next).flatMap(namesOf);
  return follow(next, new Map([...names].filter(([name]) => !left.includes(name))), sides);
}

/** A name, a dotted row of them, or the name of a thing that somebody came with. */
function fateOf(text: string, fates: Fates): string | typeof GONE {
  const [, owner = text, thing = ""] = (!fates.has(text) && /^(.*)('s [^']+)$/s.exec(text)) || [];
  const steps = (fates.has(owner) ? [owner] : owner.split(".")).map((step) => fates.get(step) ?? step);
  return steps.includes(GONE) ? GONE : steps.join(".") + thing;
}

function follow(draft: Draft, names: Fates, sides: Fates): Draft {
  const inQuestion = (text: string): string | typeof GONE => {
    let isGone = false;
    const next = text.replace(MEASURE, (whole, measure: string, quoted?: string, bare?: string) => {
      const [old = "", fates] = [quoted ?? bare, OF_SIDES.includes(measure) ? sides : names];
      const fate = fateOf(old, fates);
      isGone ||= fate === GONE;
      return typeof fate === "string" && fate !== old ? measureName(measure, fate) : whole;
    });
    return isGone ? GONE : next;
  };
  // The keys of a `compare` are paths, which go through names.
  const keyOf = (key: string, path: Path): string | typeof GONE => {
    const [steps, before] = [key.split("."), String(path.at(-1))];
    const fates = steps.map((step, at) => (path[0] === "compare" && ["fighters", "encounters"].includes(steps[at - 1] ?? before) ? (names.get(step) ?? step) : step));
    return fates.includes(GONE) ? GONE : fates.join(".");
  };
  const visit = (value: unknown, path: Path): unknown => {
    if (typeof value === "string") {
      return ["ask", "given"].includes(String(path[0])) ? inQuestion(value) : isReference(path) ? fateOf(value, names) : value;
    }
    if (Array.isArray(value)) {
      const left = value.map((entry, at) => visit(entry, [...path, at])).filter((entry) => entry !== GONE);
      return left.length === 0 && value.length > 0 && ((path.length > 1 && isReference(path)) || path[0] === "compare") ? GONE : left;
    }
    if (!isTable(value)) return value;
    const fields = Object.entries(value).map(([key, field]) => [keyOf(key, path), visit(field, [...path, key])] as const);
    const kept = fields.filter(([key, field]) => key !== GONE && field !== GONE);
    const isVoid = path.length > 1 && fields.some(([key, field]) => field === GONE && REFERENCES.includes(String(key)) && !SPARE.includes(String(key)));
    const isEmptied = path[0] === "compare" && kept.length < fields.length && kept.every(([key]) => key === "name");
    return isVoid || isEmptied ? GONE : Object.fromEntries(kept);
  };
  return visit(draft, []) as Draft;
}
