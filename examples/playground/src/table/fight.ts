// A fight is kept as the text of a saved play. All that is here runs in the worker.
import { type Improvisations, type Lang, type Play, play, type PlayOptions, type Reply, type Request, type Standing } from "kostky/slim";
import type { Table } from "../../../tabletop/src/tables.js";
import { asScenario, type Draft, type Playable } from "../draft.js";

/** With `byTactics`, all who have yet to declare in this round do as their tactics would. */
export type Order = Request | string | { byTactics: true };

export interface Move {
  /** A saved play, or the scenario of a new one. */
  from: string | Draft;
  options?: PlayOptions;
  order?: Order;
}

export interface View {
  saved: string;
  /** With the whole story, and with any odds or advice that were asked for. */
  reply: Reply;
  /** How many lines the story has gained. */
  told: number;
  canUndo: boolean;
  canRedo: boolean;
  improvisations: Improvisations;
  /** Everybody as he would come to a further fight. */
  sheets: Table[];
}

export interface Openings {
  board: Standing[];
  moves: Map<string, string>;
}

/** A person is not asked a question that has one answer. */
function isNoQuestion({ reply: { needs } }: Play): boolean {
  return needs !== undefined && needs.kind !== "dice" && needs.options.length === 1;
}

export function move({ from, options, order }: Move, lang: Lang): View {
  const fight = play(typeof from === "string" ? from : asScenario<Playable>(from), { ...options, lang });
  const [{ round }, before] = [fight.reply, fight.requests];
  const isByTactics = typeof order === "object" && "byTactics" in order;
  const { story, warnings, advise } = order === undefined ? fight.reply : fight.send(isByTactics ? { choose: 0 } : order);
  let told = story.length;
  while (fight.requests < before && fight.requests > 0 && isNoQuestion(fight)) fight.send({ undo: 1 });
  while (isNoQuestion(fight) || (isByTactics && fight.reply.needs?.kind === "choice" && fight.reply.round === round)) {
    // After an undo the answer is there already, and giving it anew would end what can be redone.
    told += fight.send(fight.undone > 0 ? { redo: 1 } : { choose: 0 }).story.length;
  }
  return {
    saved: fight.save(),
    reply: { ...fight.send({ log: {} }), warnings, advise },
    told: fight.requests > before || typeof from !== "string" ? told : 0,
    canUndo: fight.requests > 0,
    canRedo: fight.undone > 0,
    improvisations: fight.improvisations,
    sheets: fight.sheets() as unknown as Table[],
  };
}

/** What each would open with, found by playing the first round with every attack missing. */
export function openings(draft: Draft, lang: Lang): Openings {
  const fight = play(asScenario<Playable>(draft), { lang, dice: "mine", seed: 1 });
  const [{ board }, moves] = [fight.reply, new Map<string, string>()];
  for (let { needs, round } = fight.reply; needs && round === 1 && moves.size < board.length; ) {
    if (needs.kind === "choice" && !moves.has(needs.who)) moves.set(needs.who, needs.options[0]?.label ?? "");
    ({ needs, round } = fight.send(needs.kind !== "dice" ? { choose: 0 } : needs.counts ? { successes: 0 } : { throw: true }));
  }
  return { board, moves };
}
