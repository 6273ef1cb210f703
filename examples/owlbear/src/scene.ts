// The scene's tokens. Each keeps Kostky's sheet in its own metadata.
import OBR, { isImage } from "@owlbear-rodeo/sdk";
import { isTable, read, type Table } from "../../tabletop/src/tables.js";
import { type Game, metresIn, type Token } from "../../tabletop/src/tokens.js";
import { travellers, withoutToken } from "./party.js";
import { say, Trouble } from "./words.js";

export async function selectedTokens(game: Game): Promise<Token[]> {
  const items = await OBR.scene.items.getItems((await OBR.player.getSelection()) ?? []);
  if (items.length < 2) throw new Trouble(say("select"));
  const [dpi, { parsed }] = await Promise.all([OBR.scene.grid.getDpi(), OBR.scene.grid.getScale()]);
  const metres = metresIn(parsed.unit);
  if (metres === undefined) throw new Trouble(say("unit"));
  const perPixel = (parsed.multiplier * metres) / dpi;
  const party = await travellers();
  return items.map((item) => {
    const [{ id, position }, name] = [item, (isImage(item) && item.text.plainText.trim()) || item.name];
    const sheet = read(party, [game, name]) ?? item.metadata[`kostky/${game}`];
    return { id, name, place: [position.x * perPixel, position.y * perPixel, 0], sheet: isTable(sheet) ? sheet : {} };
  });
}

export async function keepSheets(game: string, fighters: Table[]): Promise<void> {
  const sheets = new Map(fighters.filter(({ id }) => id).map((sheet) => [String(sheet.id), sheet]));
  await OBR.scene.items.updateItems([...sheets.keys()], (items) => {
    for (const item of items) {
      item.metadata[`kostky/${game}`] = withoutToken(sheets.get(item.id) ?? {});
    }
  });
}
