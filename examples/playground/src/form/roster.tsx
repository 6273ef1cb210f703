// Characters that are kept in the browser, for any scenario of their game.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { freeName, isTable, type Path, read, type Table, written } from "../../../tabletop/src/tables.js";
import { GAMES } from "../catalog.js";
import { gameOf } from "../draft.js";
import { shared } from "../stored.js";
import { pick, say } from "../words.js";
import { usePlace } from "./context.js";
import { Button, Fold } from "./controls.js";
import { renamed, sideOf } from "./references.js";
import type { Schema } from "./schema.js";

interface Kept {
  game: string;
  sheet: Table;
}

/** These belong to a scene, and not to the character. */
const OF_THE_SCENE = [
  "distance_m", "sector", "cover", "count", "id", "initiative", "circumstances", "half_paid", "aimed", "aimed_at", "aimed_turns",
  "attacked_this_turn", "attacked_last_turn", "defense_spent", "dodging", "escaped", "surrendered",
];
/** In a shot or a blow, the weapon is a field of the scenario. */
const ARMED = ["shooter", "attacker"];

const roster = shared<Kept[]>("roster", [], (value) => Array.isArray(value) && value.every((kept) => isTable(read(kept, ["sheet"]))));

function only(sheet: Table, wanted: (field: string) => boolean): Table {
  return Object.fromEntries(Object.entries(sheet).filter(([field]) => wanted(field)));
}

/** He is on his old side only where that is there, and has a place on a map only where there is one. */
function placed(sheet: Table, others: Table[]): Table {
  const isMapless = Array.isArray(sheet.position) && others.every(({ position }) => position === undefined);
  const side = others.map(sideOf).includes(sideOf(sheet)) ? sheet.side : others[0]?.side;
  const position = isMapless ? undefined : (sheet.position ?? others.find((it) => it.side === side && Array.isArray(it.position))?.position);
  return written(written(sheet, ["side"], side), ["position"], position);
}

/** Offers those of the form's game: with the fields that `table` has, and then whole. */
export function RosterMenu({ table, among = [], onPick }: { table: Schema; among?: Table[]; onPick(fitting: Table, whole: Table): void }): VNode | null {
  const game = gameOf(usePlace([]).draft);
  const sheets = roster.value.filter((kept) => kept.game === game).map(({ sheet }) => sheet);
  const fitted = (sheet: Table): Table => only(placed(sheet, among), (field) => field in (table.properties ?? {}) && !OF_THE_SCENE.includes(field));
  if (sheets.length === 0) return null;
  // Buttons, since the arrow keys would pick from a menu at every step.
  return (
    <Fold title={say("fromRoster")}>
      <div class="buttons">{sheets.map((sheet) => <Button once label={`${say("fromRoster")}: ${sheet.name}`} onPress={() => onPick(fitted(sheet), sheet)}>{String(sheet.name)}</Button>)}</div>
    </Fold>
  );
}

/** In a fight it keeps what is `lasting` of him, and not how he happens to stand. */
export function RosterButtons({ table, path, lasting }: { table: Schema; path: Path; lasting?: Table }): VNode {
  const { draft, value, onChange } = usePlace(path);
  const [isAsked, setAsked] = useState(false);
  const [game, isArmed, own] = [gameOf(draft), ARMED.includes(String(path[0])) && !table.properties?.weapon, lasting ?? (isTable(value) ? value : {})];
  const ofTheGame = roster.value.filter((kept) => kept.game === game);
  const old = ofTheGame.find((kept) => kept.sheet.name === own.name);
  // What this scenario has no field for, such as a target's weapon, stays as it was kept.
  const unseen = only(old?.sheet ?? {}, (field) => !(field in (table.properties ?? {})));
  const sheet = { ...unseen, ...only(own, (field) => !OF_THE_SCENE.includes(field)), ...(isArmed && { weapon: draft.weapon }) };
  const isKept = Object.keys({ ...sheet, ...old?.sheet }).every((field) => JSON.stringify(read(sheet, [field])) === JSON.stringify(read(old?.sheet, [field])));
  const keep = (name: unknown): void => {
    roster.value = [...roster.value.filter((kept) => kept.game !== game || kept.sheet.name !== name), { game, sheet: { ...sheet, name } }];
    setAsked(false);
  };
  const replace = (fitting: Table, whole: Table): void => {
    const next = written(renamed(draft, path, String(fitting.name)), path, fitting);
    onChange(isArmed && whole.weapon ? { ...next, weapon: whole.weapon } : next);
  };
  return (
    <div class="buttons">
      <Button disabled={isKept || isAsked || !own.name} onPress={() => (old ? setAsked(true) : keep(own.name))}>{say(old && isKept ? "inRoster" : "toRoster")}</Button>
      {isAsked && (
        <div class="buttons wide" role="alert">
          <p>{say("namesake", String(own.name))}</p>
          <Button once onPress={() => keep(freeName(String(own.name), ofTheGame.map((it) => it.sheet.name)))}>{say("keepBoth")}</Button>
          <Button once onPress={() => keep(own.name)}>{say("replace")}</Button>
          <Button onPress={() => setAsked(false)}>{say("cancel")}</Button>
        </div>
      )}
      {path.length === 1 && <RosterMenu table={table} onPick={replace} />}
    </div>
  );
}

export function Roster(): VNode {
  const [removed, setRemoved] = useState<Kept[]>([]);
  const all = [...roster.value, ...removed].sort((a, b) => String(a.sheet.name).localeCompare(String(b.sheet.name)));
  const toggle = (kept: Kept): void => {
    const toggled = (list: Kept[]): Kept[] => (list.includes(kept) ? list.filter((other) => other !== kept) : [...list, kept]);
    roster.value = toggled(roster.value);
    setRemoved(toggled);
  };
  return (
    <Fold title={`${say("roster")} (${roster.value.length})`}>
      <p class="soft">{say("emptyRoster")}</p>
      {all.map((kept) => (
        <div class="bar">
          <p>{removed.includes(kept) ? say("removed", String(kept.sheet.name)) : `${kept.sheet.name} (${pick(GAMES[kept.game] ?? [kept.game, kept.game])})`}</p>
          <Button once onPress={() => toggle(kept)}>{say(removed.includes(kept) ? "undo" : "remove")}</Button>
        </div>
      ))}
    </Fold>
  );
}
