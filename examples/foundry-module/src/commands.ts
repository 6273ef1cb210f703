// Which of our commands a chat line is.

export type Name = "shot" | "strike" | "turn" | "attack" | "round" | "sheet" | "dice";

export interface Command {
  name: Name;
  /** What follows the command's words. */
  rest: string;
}

const WORDS: Record<Exclude<Name, "dice">, string[]> = {
  shot: ["shot", "výstřel", "vystrel"],
  strike: ["strike", "úder", "uder"],
  turn: ["turn", "tah"],
  attack: ["attack", "útok", "utok"],
  round: ["round", "kolo"],
  sheet: ["sheet", "deník", "denik"],
};

function split(text: string): { word: string; name: Name | undefined; rest: string } {
  const [, typed = "", rest = ""] = /^(\S*)\s*(.*)$/s.exec(text) ?? [];
  const word = typed.toLowerCase();
  return { word, rest, name: Object.entries(WORDS).find(([, words]) => words.includes(word))?.[0] as Name | undefined };
}

/** `/kostky shot …`, or `/kostky 4d6kh3`. */
export function findCommand(line: string): Command | undefined {
  const { word, rest: all } = split(line);
  const { name, rest } = split(all);
  if (word !== "/kostky") return undefined;
  return name ? { name, rest } : { name: "dice", rest: all };
}
