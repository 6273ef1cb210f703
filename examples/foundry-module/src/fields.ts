import { say } from "./language.js";

export type Fields = Record<string, unknown>;

const CHARACTERS = ["shooter", "attacker", "target"];

/** Reads `shooter="Old Tom" shooter.firearms=2 mounted=true`. Kostky checks the names and the values. */
export function parseFields(text: string): Fields {
  const fields = emptyTable();
  for (const word of text.match(/(?:"[^"]*"|\S)+/g) ?? []) {
    const [, key, quoted, bare] = /^(\w+(?:\.\w+)*)=(?:"([^"]*)"|([^"]+))$/.exec(word) ?? [];
    if (key === undefined) throw new Error(say("BadField", { text: word }));
    const path = CHARACTERS.includes(key) ? [key, "name"] : key.split(".");
    // Agent 47 may well be called just 47.
    const value = quoted ?? (path.at(-1) === "name" ? bare : parseValue(bare ?? ""));
    assign(fields, path, value);
  }
  return fields;
}

function parseValue(text: string): string | number | boolean {
  if (text === "true" || text === "false") return text === "true";
  return /^[+-]?\d+([.,]\d+)?$/.test(text) ? Number(text.replace(",", ".")) : text;
}

function assign(table: Fields, [key = "", ...rest]: string[], value: unknown): void {
  if (rest.length === 0) {
    table[key] = value;
    return;
  }
  const old = table[key];
  // `weapon=pistol weapon.damage=7` changes the preset, and must not drop it.
  if (typeof old !== "object") table[key] = Object.assign(emptyTable(), old === undefined ? {} : { based_on: old });
  assign(table[key] as Fields, rest, value);
}

/** It has no prototype, so a typed `__proto__` is only an unknown field. */
function emptyTable(): Fields {
  return Object.create(null) as Fields;
}
