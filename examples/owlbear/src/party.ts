// The sheets of those who go from scene to scene. A token belongs to one scene, so the room keeps these, by name.
import OBR from "@owlbear-rodeo/sdk";
import { sideOf } from "../../playground/src/form/references.js";
import { type Table, written } from "../../tabletop/src/tables.js";
import { gzipped, MOST_FOR_SHEETS, unpack } from "./packing.js";
import { say, Trouble } from "./words.js";

const KEY = "kostky/party";
/** The token itself has these. */
const OF_THE_TOKEN = ["id", "name", "position", "count"];

type Travellers = Record<string, Record<string, Table> | undefined>;

export function withoutToken(sheet: Table): Table {
  return Object.fromEntries(Object.entries(sheet).filter(([field]) => !OF_THE_TOKEN.includes(field)));
}

/** By game, and then by name. */
export async function travellers(): Promise<Travellers> {
  const packed = (await OBR.room.getMetadata())[KEY];
  return typeof packed === "string" ? (JSON.parse(await unpack(packed)) as Travellers) : {};
}

/** Keeps the sheets of those on these `sides`, and of those whom the room has already. */
export async function keepTravellers(game: string, fighters: Table[], sides: string[]): Promise<void> {
  const before = await travellers();
  const kept = fighters.filter((sheet) => sides.includes(sideOf(sheet)) || Object.hasOwn(before[game] ?? {}, String(sheet.name)));
  if (kept.length === 0) return;
  const packed = await gzipped(kept.reduce((all, sheet) => written(all, [game, String(sheet.name)], withoutToken(sheet)), before));
  if (packed.length > MOST_FOR_SHEETS) throw new Trouble(say("tooMany"));
  await OBR.room.setMetadata({ [KEY]: packed });
}
