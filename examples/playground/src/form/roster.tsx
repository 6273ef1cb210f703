// Characters that are kept in the browser, for any scenario of their game.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { isTable, type Path, read, type Table, written } from "../../../tabletop/src/tables.js";
import { gameOf } from "../draft.js";
import { stored } from "../stored.js";
import { say } from "../words.js";
import { usePlace } from "./context.js";
import { Button, Fold, Menu } from "./controls.js";
import { renamed } from "./references.js";
import type { Schema } from "./schema.js";

interface Kept {
  game: string;
  sheet: Table;
}

/** These belong to a scene, and not to the character. */
const OF_THE_SCENE = ["position", "distance_m", "sector", "cover", "count", "id"];
/** In a shot or a blow, the weapon is a field of the scenario. */
const ARMED = ["shooter", "attacker"];

const roster = stored<Kept[]>("roster", [], (value) => Array.isArray(value) && value.every((kept) => isTable(read(kept, ["sheet"]))));

function only(sheet: Table, wanted: (field: string) => boolean): Table {
  return Object.fromEntries(Object.entries(sheet).filter(([field]) => wanted(field)));
}

/** Offers those of the form's game, with the fields that `table` has and then whole. */
export function RosterMenu({ table, onPick }: { table: Schema; onPick(fitting: Table, whole: Table): void }): VNode | null {
  const game = gameOf(usePlace([]).draft);
  const options = roster.value.filter((kept) => kept.game === game).map(({ sheet }) => ({ text: String(sheet.name), value: sheet }));
  const pick = (sheet: unknown): unknown => isTable(sheet) && onPick(only(sheet, (field) => field in (table.properties ?? {})), sheet);
  return options.length > 0 ? <Menu title={say("fromRoster")} options={options} value={undefined} onChange={pick} /> : null;
}

export function RosterButtons({ table, path }: { table: Schema; path: Path }): VNode {
  const { draft, value, onChange } = usePlace(path);
  const [game, isArmed] = [gameOf(draft), ARMED.includes(String(path[0])) && !table.properties?.weapon];
  const old = roster.value.find((kept) => kept.game === game && kept.sheet.name === read(value, ["name"]));
  // What this scenario has no field for, such as a target's weapon, stays as it was kept.
  const unseen = only(old?.sheet ?? {}, (field) => !(field in (table.properties ?? {})));
  const sheet = { ...unseen, ...only(isTable(value) ? value : {}, (field) => !OF_THE_SCENE.includes(field)), ...(isArmed && { weapon: draft.weapon }) };
  const isKept = Object.keys({ ...sheet, ...old?.sheet }).every((field) => JSON.stringify(read(sheet, [field])) === JSON.stringify(read(old?.sheet, [field])));
  const replace = (fitting: Table, whole: Table): void => {
    const next = written(renamed(draft, path, String(fitting.name)), path, fitting);
    onChange(isArmed && whole.weapon ? { ...next, weapon: whole.weapon } : next);
  };
  return (
    <div class="buttons">
      <Button disabled={isKept || !read(value, ["name"])} onPress={() => (roster.value = [...roster.value.filter((kept) => kept !== old), { game, sheet }])}>
        {say(old && isKept ? "inRoster" : "toRoster")}
      </Button>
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
          <p>{removed.includes(kept) ? say("removed", String(kept.sheet.name)) : `${kept.sheet.name} (${kept.game})`}</p>
          <Button once onPress={() => toggle(kept)}>{say(removed.includes(kept) ? "undo" : "remove")}</Button>
        </div>
      ))}
    </Fold>
  );
}
