// Every fight that has been played here. Each is stored on its own, so nothing done to one can lose another.
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { read, tablesIn } from "../../tabletop/src/tables.js";
import { Button, Fold } from "./form/controls.js";
import { sideOf } from "./form/references.js";
import { freshId, keep, keptNames, load, ofThisTab, onKeptElsewhere } from "./stored.js";
import { language, say, sideName } from "./words.js";

interface Fight {
  /** When it last changed, in milliseconds. */
  at: number;
  saved: string;
}

const PREFIX = "fight.";

const fights = signal(new Map<string, Fight>());
const inHand = ofThisTab("fight", "", (value) => typeof value === "string");

function hold(name: string, fight: unknown): void {
  const all = new Map(fights.peek());
  if (typeof read(fight, ["saved"]) === "string") all.set(name, fight as Fight);
  else all.delete(name);
  if (name.startsWith(PREFIX)) fights.value = all;
}

function store(name: string, fight: Fight | undefined): boolean {
  hold(name, fight);
  return keep(name, fight);
}

export function loadFights(): void {
  for (const name of keptNames()) hold(name, load(name));
  onKeptElsewhere((name) => hold(name, load(name)));
  // The first release kept two, in one list.
  const old = [load("fights")].flat().filter((saved) => typeof saved === "string");
  const areMoved = old.map((saved, at) => store(`${PREFIX}${at}`, fights.value.get(`${PREFIX}${at}`) ?? { at: Date.now() - at, saved }));
  if (old.length > 0) inHand.value ||= `${PREFIX}0`;
  if (old.length > 0 && !areMoved.includes(false)) keep("fights", undefined);
}

export function fightInHand(): string | undefined {
  return fights.value.get(inHand.value)?.saved;
}

export function changeFight(saved: string): void {
  store(inHand.value, { at: Date.now(), saved });
}

export function addFight(saved: string): void {
  inHand.value = PREFIX + freshId();
  changeFight(saved);
}

function titleOf({ at, saved }: Fight): string {
  const sides = new Set(tablesIn(read(JSON.parse(saved), ["fighters"])).map(sideOf));
  return `${[...sides].map(sideName).join(" × ")}, ${new Date(at).toLocaleString(language.value, { dateStyle: "short", timeStyle: "short" })}`;
}

export function EarlierFights(): VNode | null {
  const [removed, setRemoved] = useState(new Map<string, Fight>());
  const others = [...new Map([...removed, ...fights.value])].filter(([name]) => name !== inHand.value).sort((a, b) => b[1].at - a[1].at);
  const rows = others.map(([name, fight]) => <Row key={name} name={name} fight={fight} onRemove={() => setRemoved(new Map(removed).set(name, fight))} />);
  return others.length > 0 ? <div id="fights"><Fold title={say("earlierFights")}>{rows}</Fold></div> : null;
}

function Row({ name, fight, onRemove }: { name: string; fight: Fight; onRemove(): void }): VNode {
  if (!fights.value.has(name)) return <div class="bar"><p>{say("removed", titleOf(fight))}</p><Button once onPress={() => store(name, fight)}>{say("undo")}</Button></div>;
  return (
    <div class="bar">
      <p><Button onPress={() => (inHand.value = name)}>{titleOf(fight)}</Button></p>
      <Button once onPress={() => (onRemove(), store(name, undefined))}>{say("remove")}</Button>
    </div>
  );
}
