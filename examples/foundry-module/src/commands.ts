import type { Input, Scenario } from "kostky";
import { parseFields } from "./fields.js";

export interface Command {
  name: "shot" | "attack" | "dice";
  /** What follows the command's word. */
  rest: string;
}

const WORDS = new Map<string, Command["name"]>([
  ["shot", "shot"],
  ["vystrel", "shot"],
  ["výstřel", "shot"],
  ["attack", "attack"],
  ["utok", "attack"],
  ["útok", "attack"],
  ["kostky", "dice"],
]);

/** The command in a chat line, if it is one of this module's. */
export function findCommand(line: string): Command | undefined {
  const [, word = "", rest = ""] = /^\/(\S+)\s*(.*)$/s.exec(line) ?? [];
  const name = WORDS.get(word.toLowerCase());
  return name && { name, rest };
}

/** What to roll. The casts are safe, since kostky checks every field. */
export function toInput({ name, rest }: Command): Input {
  switch (name) {
    case "shot":
      return { shooter: {}, target: {}, ...parseFields(rest), kind: "nwod.shot" } as Scenario;
    case "attack":
      return { attacker: {}, target: {}, ...parseFields(rest), kind: "k6.attack" } as Scenario;
    case "dice":
      return rest;
  }
}
