// Who is selected and who is targeted on the canvas.
import { type Game, metresIn, type Token } from "../../tabletop/src/tokens.js";
import { type Actor, type CanvasToken, host } from "./foundry.js";
import { say } from "./language.js";
import { getSheet } from "./sheets.js";

export function selected(): CanvasToken[] {
  return host.canvas.tokens?.controlled ?? [];
}

export function targeted(): CanvasToken[] {
  return [...host.game.user.targets];
}

export function actorOf({ actor, name }: CanvasToken): Actor {
  if (!actor) throw new Error(say("NoActor", { name }));
  return actor;
}

/** Where no distance `isNeeded`, the map may be in any unit. */
export function toToken(token: CanvasToken, game: Game, isNeeded: boolean): Token {
  const { size = 1, distance = 1, units = "" } = host.canvas.grid ?? {};
  const metres = isNeeded ? metresIn(units) : 0;
  if (metres === undefined) throw new Error(say("UnknownUnit", { units }));
  const [actor, perPixel] = [actorOf(token), (distance * metres) / size];
  const place: Token["place"] = [token.center.x * perPixel, token.center.y * perPixel, token.document.elevation * metres];
  // The scene has its own rule for diagonals and hexes, which the table's ruler follows.
  const waypoint = ([x, y, z]: Token["place"]): { x: number; y: number; elevation: number } => ({ x: x / perPixel, y: y / perPixel, elevation: z / metres });
  const metresTo = (other: Token["place"]): number => (metres && (host.canvas.grid?.measurePath([place, other].map(waypoint)).distance ?? 0) * metres);
  return { id: actor.uuid, name: token.name, place, sheet: getSheet(actor, game), metresTo };
}
