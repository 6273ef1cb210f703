// The scenario in hand, with undo. It is kept in the address, and in the browser for the next visit. Each tab has its own.
import { batch, signal } from "@preact/signals";
import { read } from "../../tabletop/src/tables.js";
import { draftOf, findExample } from "./catalog.js";
import type { Draft } from "./draft.js";
import { comparing } from "./form/versions.js";
import { fromHash, languageIn, toHash, type Work } from "./link.js";
import { freshId, keep, load, ofThisTab } from "./stored.js";
import { language } from "./words.js";

const MOST_STEPS = 50;
/** Browsers limit how often the address may change. */
const PAUSE_MS = 200;

const isLinks = (value: unknown): boolean => Array.isArray(value) && value.every((link) => typeof link === "string");
/** As links, the latest last. The one in hand is among them. */
const steps = ofThisTab<string[]>("steps", [], isLinks);
const undone = signal<string[]>([]);
let lastField: string | undefined;
let pause: number | undefined;
/** Which piece of work is in hand. An entry of the browser's history names one, and leads to it as it was last left. */
let piece = "";

export const work = signal<Work>({ example: "", draft: { kind: "notation" } });
/** Counts the times that the form has to start afresh. */
export const opened = signal(0);
export const isLinkDamaged = signal(false);
export const isAtTable = signal(false);

export function fromExample(name: string): Work {
  const example = findExample(name);
  return { example: name, draft: example ? comparing(draftOf(example), "rules") : { kind: "notation" } };
}

function linkOf(next: Work): string {
  return toHash(next, language.peek());
}

export function writeAddress(): void {
  clearTimeout(pause);
  history.replaceState({ piece, isAtTable: isAtTable.peek() }, "", linkOf(work.peek()));
}

export function turnTo(table: boolean): void {
  if (table === isAtTable.value) return;
  writeAddress();
  history.pushState(null, "");
  isAtTable.value = table;
  writeAddress();
}

function hold(next: Work): void {
  work.value = next;
  keep(`piece.${piece}`, linkOf(next), "sessionStorage");
}

/** Changes to one `field` in a row are one step to undo. */
function take(next: Work, field?: string): void {
  const [link, goesOn] = [linkOf(next), field !== undefined && field === lastField];
  const before = goesOn || steps.value.at(-1) === link ? steps.value.slice(0, -1) : steps.value;
  batch(() => {
    hold(next);
    [steps.value, undone.value, lastField] = [[...before, link].slice(-MOST_STEPS), [], field];
  });
  clearTimeout(pause);
  pause = window.setTimeout(writeAddress, PAUSE_MS);
}

export function edit(draft: Draft, field?: string): void {
  take({ example: work.value.example, draft }, field);
}

/** Keeps the seed of the roll on show, so that a link repeats it. */
export function setSeed(seed: string): void {
  hold({ ...work.value, seed });
  steps.value = [...steps.value.slice(0, -1), linkOf(work.value)];
  writeAddress();
}

/** Turns to other work. The browser's Back leads to this one. */
export function open(next: Work): void {
  writeAddress();
  piece = freshId();
  history.pushState({ piece }, "", linkOf(next));
  batch(() => {
    take(next);
    opened.value++;
    isLinkDamaged.value = false;
  });
}

export function canUndo(): boolean {
  return steps.value.length > 1;
}

export function canRedo(): boolean {
  return undone.value.length > 0;
}

export function undo(): void {
  show(steps.value.slice(0, -1), [...undone.value, ...steps.value.slice(-1)]);
}

export function redo(): void {
  show([...steps.value, ...undone.value.slice(-1)], undone.value.slice(0, -1));
}

function show(done: string[], ahead: string[]): void {
  const next = fromHash(done.at(-1) ?? "");
  if (typeof next !== "object") return;
  batch(() => {
    hold(next);
    [steps.value, undone.value, lastField] = [done, ahead, undefined];
    opened.value++;
  });
  writeAddress();
}

/** Opens what the address has, or else what was last worked on. */
export function followAddress(): void {
  const named = read(history.state, ["piece"]);
  isAtTable.value = read(history.state, ["isAtTable"]) === true;
  if (named === piece) return writeAddress();
  piece = typeof named === "string" ? named : freshId();
  const link = String(load(`piece.${piece}`, "sessionStorage") ?? location.hash);
  const linked = fromHash(link);
  const found = [linked, fromHash(steps.value.at(-1) ?? "")].find((it) => typeof it === "object");
  batch(() => {
    language.value = languageIn(location.hash) ?? languageIn(steps.value.at(-1) ?? "") ?? language.value;
    isLinkDamaged.value = linked === "damaged";
    take(found ?? fromExample("pistol-shot"));
    opened.value++;
  });
  writeAddress();
}
