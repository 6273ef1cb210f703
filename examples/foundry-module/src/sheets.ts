// Kostky's sheets, in the actors' flags.
import { calc, type Scenario } from "kostky/slim";
import type { Table } from "../../tabletop/src/tables.js";
import { timeOf } from "../../tabletop/src/scenes.js";
import type { Game } from "../../tabletop/src/tokens.js";
import type { Actor } from "./foundry.js";
import { language } from "./language.js";

/** An actor without one is an average, unarmed character. */
export function getSheet(actor: Actor, game: Game): Table {
  return JSON.parse(actor.getFlag("kostky", game) ?? "{}") as Table;
}

/** Throws if Kostky would refuse the sheet. */
export function checkSheet({ uuid, name }: Actor, game: Game, sheet: Table): void {
  calc(timeOf(game, [{ id: uuid, name, place: [0, 0, 0], sheet }]) as unknown as Scenario, { lang: language() });
}

export async function setSheet(actor: Actor, game: Game, sheet: Table): Promise<void> {
  checkSheet(actor, game, sheet);
  await actor.setFlag("kostky", game, JSON.stringify(sheet));
}
