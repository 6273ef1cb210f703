// A fight is kept as the text of a saved play, and opened afresh for each request.
import { type K6FightScenario, type NwodFightScenario, type Play, play, type PlayOptions, type Reply, type Request } from "kostky/slim";
import { asScenario, type Draft } from "../draft.js";
import { language } from "../words.js";

export interface Step {
  saved: string;
  /** How many lines the story has gained. */
  told: number;
  warnings: string[];
}

function open(saved: string): Play {
  return play(saved, { lang: language.value });
}

/** Where it stands, with its whole story. */
export function look(saved: string): Reply {
  return open(saved).send({ log: {} });
}

export function requestsIn(saved: string): number {
  const { play: history } = JSON.parse(saved) as { play: { rounds: { requests: unknown[] }[] } };
  return history.rounds.reduce((sum, { requests }) => sum + requests.length, 0);
}

/** A person is not asked a question that has one answer. */
function isNoQuestion({ reply: { needs } }: Play): boolean {
  return needs !== undefined && needs.kind !== "dice" && needs.options.length === 1;
}

function settle(fight: Play): Step {
  const { story, warnings } = fight.reply;
  let told = story.length;
  while (isNoQuestion(fight)) told += fight.send({ choose: 0 }).story.length;
  return { saved: fight.save(), told, warnings: warnings.map(({ message }) => message) };
}

export function begin(scenario: Draft | string, options: PlayOptions = {}): Step {
  const input = typeof scenario === "string" ? scenario : asScenario<NwodFightScenario | K6FightScenario>(scenario);
  return settle(play(input, { ...options, lang: language.value }));
}

export function send(saved: string, request: Request | string): Step {
  const fight = open(saved);
  fight.send(request);
  const isUndo = requestsIn(fight.save()) < requestsIn(saved);
  while (isUndo && isNoQuestion(fight) && requestsIn(fight.save()) > 0) fight.send({ undo: 1 });
  return settle(fight);
}
