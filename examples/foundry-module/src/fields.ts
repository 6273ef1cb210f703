import { isTable, read, type Table, written } from "../../tabletop/src/tables.js";
import { say } from "./language.js";

export type Field = [path: string[], value: unknown];

const CHARACTERS = ["shooter", "attacker", "target"];

/** Reads `shooter="Old Tom" shooter.firearms=2 mounted=true`. Kostky checks the names and the values. */
export function parseFields(text: string): Field[] {
  return (text.match(/(?:"[^"]*"|\S)+/g) ?? []).map((word) => {
    const [, key, quoted, bare = ""] = /^(\w+(?:\.\w+)*)=(?:"([^"]*)"|([^"]*))$/.exec(word) ?? [];
    if (key === undefined) throw new Error(say("BadField", { text: word }));
    const path = CHARACTERS.includes(key) ? [key, "name"] : key.split(".");
    // Agent 47 may well be called just 47.
    return [path, quoted ?? (path.at(-1) === "name" ? bare : parseValue(bare))];
  });
}

/** Nothing at all takes the field away. */
function parseValue(text: string): unknown {
  if (text === "true" || text === "false") return text === "true";
  return /^[+-]?\d+([.,]\d+)?$/.test(text) ? Number(text.replace(",", ".")) : text || undefined;
}

export function withFields(table: Table, fields: Field[]): Table {
  return fields.reduce((soFar, [path, value]) => {
    const [parent, old] = [path.slice(0, -1), read(soFar, path.slice(0, -1))];
    // `weapon=pistol weapon.damage=7` changes the preset, and must not drop it.
    const isPreset = old !== undefined && !isTable(old) && !Array.isArray(old);
    return written(isPreset ? written(soFar, parent, { based_on: old }) : soFar, path, value);
  }, table);
}
