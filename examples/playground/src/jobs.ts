// What the page and its worker say to each other.
import type { Lang, Odds, Rolled } from "kostky";
import type { Draft } from "./draft.js";

export interface Job {
  verb: "odds" | "roll";
  draft: Draft;
  lang: Lang;
  seed?: string;
}

export interface Problem {
  /** The field, as in `fighters.1.hp`; empty if it is about no one field. */
  path: string;
  message: string;
}

export type Reply =
  | { type: "simulating" }
  | { type: "odds"; odds: Odds }
  | { type: "rolled"; rolled: Rolled }
  | ({ type: "problem" } & Problem)
  | { type: "broken" };
