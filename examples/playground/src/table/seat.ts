// What a player sees of a fight, where there is a game master who sees more.
import type { Reply } from "kostky/slim";
import { say } from "../words.js";

export interface Seat {
  /** The names of those whom he must not see. */
  hidden(reply: Reply): string[];
  /** Whether what is asked is his to answer. */
  owns(reply: Reply): boolean;
}

/** The hidden are off the board, the map and the options, and are nameless in the story. */
export function seenFrom(seat: Seat, reply: Reply): Reply {
  const hidden = seat.hidden(reply);
  if (hidden.length === 0) return reply;
  const board = reply.board.filter(({ name }) => !hidden.includes(name));
  const secrets = [...hidden, ...reply.board.map(({ side }) => side).filter((side) => board.every((row) => row.side !== side))];
  // The longest first, so that "Thug 2" is not taken for "Thug".
  const names = [...secrets, ...board.map(({ name }) => name)].sort((a, b) => b.length - a.length);
  const anyName = new RegExp(`(?<![\\p{L}\\p{N}])(${names.map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")).join("|")})(?![\\p{L}\\p{N}])`, "giu");
  const mask = (text: string): string => text.replace(anyName, (name) => (secrets.some((it) => it.toLowerCase() === name.toLowerCase()) ? say("somebody") : name));
  const isOpen = (option: { label: string; who?: string }): boolean => mask(option.label) === option.label && !hidden.includes(option.who ?? "");
  const needs = reply.needs && { ...reply.needs, label: mask(reply.needs.label) };
  return {
    ...reply,
    board: board.map((row) => ({ ...row, notes: row.notes.map(mask) })),
    story: reply.story.map((line) => ({ ...line, text: mask(line.text) })),
    ending: reply.ending && mask(reply.ending),
    warnings: [],
    needs: needs?.kind === "choice" ? { ...needs, options: needs.options.filter(isOpen), declared: needs.declared.filter(isOpen) } : needs,
  };
}
