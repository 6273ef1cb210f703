// What each command does with the tokens and the fields that were typed.
import type { Scenario } from "kostky/slim";
import { attackOf, blowOf, shotOf, timeOf } from "../../tabletop/src/scenes.js";
import type { Table } from "../../tabletop/src/tables.js";
import type { Game, Token } from "../../tabletop/src/tokens.js";
import type { Command, Name } from "./commands.js";
import { type Field, parseFields, withFields } from "./fields.js";
import { host } from "./foundry.js";
import { asText } from "./html.js";
import { say } from "./language.js";
import { postRoll, rollToChat } from "./post.js";
import { actorOf, selected, targeted, toToken } from "./scene.js";
import { checkSheet, getSheet, setSheet } from "./sheets.js";

export async function run({ name, rest }: Command): Promise<unknown> {
  switch (name) {
    case "dice":
      return rest ? rollToChat(rest) : showUsage(name);
    case "sheet":
      return editSheets(rest);
    case "turn":
    case "round":
      return passTime(name, parseFields(rest));
    default:
      return attack(name, parseFields(rest));
  }
}

function showUsage(name: Name): void {
  host.ui.notifications.info(say(`Usage.${name}`));
}

function post(game: Game, scene: Table, tokens: Token[]): Promise<unknown> {
  return postRoll(scene as unknown as Scenario, {}, { game, tokens });
}

async function attack(name: "shot" | "strike" | "attack", fields: Field[]): Promise<unknown> {
  const game = name === "attack" ? "k6" : "nwod";
  const isTyped = (...paths: string[]): boolean => fields.some(([path]) => paths.includes(path.join(".")));
  // One who is named in the line is no token.
  const [own, others] = [isTyped("shooter.name", "attacker.name") ? [] : selected(), isTyped("target.name") ? [] : targeted()];
  if (own.length > 1) throw new Error(say("SelectOne"));
  const measures = name !== "strike" && own.length > 0 && others.length > 0 && !isTyped("distance_m", "distance");
  const [[attacker], targets] = [own.map((it) => toToken(it, game, measures)), others.map((it) => toToken(it, game, measures))];
  if (fields.length === 0 && !(attacker && targets[0])) return showUsage(name);

  const tokens = attacker ? [attacker, ...targets] : targets;
  if (name === "shot") return post(game, withFields(shotOf(attacker, targets), fields), tokens);
  if (name === "attack") return post(game, withFields(attackOf(attacker, targets, host.game.settings.get("kostky", "metresARound")), fields), tokens);
  if (!attacker || !targets[0] || targets[1]) return showUsage(name);
  return post(game, withFields(blowOf(attacker, targets[0]), fields), tokens);
}

async function passTime(name: "turn" | "round", deed: Field[]): Promise<unknown> {
  const game = name === "turn" ? "nwod" : "k6";
  const tokens = selected().map((token) => toToken(token, game, false));
  return tokens.length > 0 ? post(game, timeOf(game, tokens, withFields({}, deed)), tokens) : showUsage(name);
}

async function editSheets(text: string): Promise<void> {
  const [, game, typed = ""] = /^(nwod|k6)\b(.*)$/is.exec(text) ?? [];
  if (!game || selected().length === 0) return showUsage("sheet");
  const [chosen, fields] = [game.toLowerCase() as Game, parseFields(typed)];
  const sheets = selected().map(actorOf).map((actor) => ({ actor, sheet: withFields(getSheet(actor, chosen), fields) }));
  for (const { actor, sheet } of sheets) checkSheet(actor, chosen, sheet);
  for (const { actor, sheet } of sheets) {
    if (fields.length > 0) await setSheet(actor, chosen, sheet);
    host.ui.notifications.info(asText(`${actor.name}: ${JSON.stringify(sheet)}`));
  }
}
