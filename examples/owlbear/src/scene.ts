// The scene's tokens. Each keeps Kostky's sheet in its own metadata.
import OBR, { isImage } from "@owlbear-rodeo/sdk";
import { isTable, type Table } from "../../tabletop/src/tables.js";
import { type Game, metresIn, type Token } from "../../tabletop/src/tokens.js";
import { say, Trouble } from "./words.js";

/** The token itself has these. A name in an attack or a hold means nothing in the next fight. */
const NOT_KEPT = ["id", "name", "position", "count", "attacked_this_turn", "attacked_last_turn", "aimed_at", "circumstances"];

export async function selectedTokens(game: Game): Promise<Token[]> {
  const items = await OBR.scene.items.getItems((await OBR.player.getSelection()) ?? []);
  if (items.length < 2) throw new Trouble(say("select"));
  const [dpi, { parsed }] = await Promise.all([OBR.scene.grid.getDpi(), OBR.scene.grid.getScale()]);
  const metres = metresIn(parsed.unit);
  if (metres === undefined) throw new Trouble(say("unit"));
  const perPixel = (parsed.multiplier * metres) / dpi;
  return items.map((item) => {
    const [{ id, position }, sheet] = [item, item.metadata[`kostky/${game}`]];
    const name = (isImage(item) && item.text.plainText.trim()) || item.name;
    return { id, name, place: [position.x * perPixel, position.y * perPixel, 0], sheet: isTable(sheet) ? sheet : {} };
  });
}

export async function keepSheets(game: string, fighters: Table[]): Promise<void> {
  const sheets = new Map(fighters.filter(({ id }) => id).map((sheet) => [String(sheet.id), sheet]));
  await OBR.scene.items.updateItems([...sheets.keys()], (items) => {
    for (const item of items) {
      item.metadata[`kostky/${game}`] = Object.fromEntries(Object.entries(sheets.get(item.id) ?? {}).filter(([field]) => !NOT_KEPT.includes(field)));
    }
  });
}
