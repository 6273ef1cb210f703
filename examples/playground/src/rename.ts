// Actions name the characters, so a new name has to reach them too.
import { type Draft, type Path, write } from "./draft.js";

export const REFERENCES = [
  "who", "target", "targets", "order", "by", "victim", "relative_to", "item", "held_by",
  "toward", "away_from", "patient", "against", "aimed_at",
];

/** The paths of the texts that `wanted` picks, given each with the field that it stands in. */
function find(value: unknown, wanted: (field: string, text: string) => boolean, path: Path = []): Path[] {
  if (typeof value === "string") return wanted(String(path.filter((step) => typeof step === "string").at(-1)), value) ? [path] : [];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => find(inner, wanted, [...path, Array.isArray(value) ? Number(key) : key]));
}

/** Has all that pointed to `before` point to `after`, and gives the paths. Where a name is shared, it cannot tell. */
export function followRename(draft: Draft, before: string, after: string): Path[] {
  const bearers = (name: string): number => find(draft, (field, text) => field === "name" && text === name).length;
  if (bearers(before) > 0 || bearers(after) !== 1) return [];
  const paths = find(draft, (field, text) => REFERENCES.includes(field) && text === before);
  for (const path of paths) write(draft, path, after);
  return paths;
}
