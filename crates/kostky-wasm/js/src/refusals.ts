// What is refused on this side of the module. The module words all other errors itself.
import { KostkyError } from "./error.js";

const REFUSALS = {
  notPlain: ["syntax", "this is not plain data; copy its fields into an object", "tohle nejsou prostá data; zkopíruj jejich pole do objektu"],
  tooDeep: ["syntax", "the input is nested too deeply, or holds itself", "vstup je příliš zanořený, nebo obsahuje sám sebe"],
  tooLarge: ["too-large", "the input is too large", "vstup je příliš velký"],
  halfCharacter: ["encoding", "the text has half of a character", "v textu je jen půlka znaku"],
  huge: ["inexact-number", "a result is past 2^53, where JavaScript loses digits", "výsledek přesahuje 2^53, kde JavaScript ztrácí číslice"],
  wrongCount: ["wrong-count", "give one for each die that is asked for", "zadej jednu hodnotu za každou požadovanou kostku"],
} as const;

export type Refusal = keyof typeof REFUSALS;

/** Thrown where the language is not known. `call` turns it into a `KostkyError`. */
export class Refused extends Error {
  constructor(
    readonly why: Refusal,
    readonly path = "",
  ) {
    super(why);
  }

  inLanguage(lang: unknown): KostkyError {
    const [code, english, czech] = REFUSALS[this.why];
    const problem = lang === "cs" ? czech : english;
    return new KostkyError({ code, path: this.path, message: this.path ? `${this.path}: ${problem}` : problem });
  }
}
