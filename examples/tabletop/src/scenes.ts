// Scenarios from tokens. Kostky checks every field, so these are plain tables.
import type { Table } from "./tables.js";
import { charactersOf, type Game, inRounds, METRES_A_ROUND, metresBetween, toCentimetre, type Token } from "./tokens.js";

/** What a fighter has beyond a character: how he fights. */
const CONDUCT = ["weapon", "bullets", "side"];

function asCharacter(fighter: Table = {}): Table {
  return Object.fromEntries(Object.entries(fighter).filter(([field]) => !CONDUCT.includes(field)));
}

/** An nWoD shot, or at several targets a burst. Without a token, that part is left to be filled in. */
export function shotOf(shooter: Token | undefined, targets: Token[]): Table {
  const sheets = charactersOf(shooter ? [shooter, ...targets] : targets);
  const own = shooter && sheets.shift();
  const gun = { weapon: own?.weapon, bullets: own?.bullets };
  const distances = targets.map((target) => shooter && metresBetween(shooter, target));
  if (targets.length < 2) return { kind: "nwod.shot", ...gun, shooter: asCharacter(own), target: asCharacter(sheets[0]), distance_m: distances[0] };
  return { kind: "nwod.burst", ...gun, targets: sheets.map((sheet, at) => ({ ...asCharacter(sheet), distance_m: distances[at] })) };
}

/** An nWoD blow. */
export function blowOf(attacker: Token, target: Token): Table {
  const [own, other] = charactersOf([attacker, target]);
  return { kind: "nwod.melee", weapon: own?.weapon, attacker: asCharacter(own), target: asCharacter(other) };
}

/** A DrD k6 attack, or at several targets a round in which only he acts. */
export function attackOf(attacker: Token | undefined, targets: Token[], metresARound = METRES_A_ROUND): Table {
  const sheets = charactersOf(attacker ? [attacker, ...targets] : targets);
  const own = attacker ? sheets.shift() : {};
  const distances = targets.map((target) => attacker && inRounds(metresBetween(attacker, target), metresARound));
  if (targets.length < 2) return { kind: "k6.attack", attacker: own, target: sheets[0] ?? {}, distance: distances[0] };
  const fighters = [own, ...sheets.map((sheet, at) => ({ ...sheet, position: distances[at] }))];
  return { kind: "k6.round", fighters, intents: [{ who: own?.name, targets: sheets.map(({ name }) => name) }] };
}

/** A turn or a round in which time passes for them all, and each does `deed`, if there is one. */
export function timeOf(game: Game, tokens: Token[], deed: Table = {}): Table {
  const fighters = charactersOf(tokens);
  const deeds = Object.keys(deed).length > 0 ? fighters.map(({ name }) => ({ ...deed, who: name })) : [];
  return game === "nwod" ? { kind: "nwod.turn", initiative: "listed", fighters, actions: deeds } : { kind: "k6.round", fighters, intents: deeds };
}

/** A fight in which each stands where his token does. */
export function fightOf(game: Game, tokens: Token[], metresARound = METRES_A_ROUND): Table {
  const flat = tokens.map(({ place: [x, y] }) => [toCentimetre(x), toCentimetre(y)]);
  const positions = game === "nwod" ? flat : alongALine(tokens).map((metres) => inRounds(metres, metresARound));
  return { kind: `${game}.fight`, fighters: charactersOf(tokens).map((sheet, at) => ({ ...sheet, position: positions[at] })) };
}

/** How far each is along the line between the two who are furthest apart. */
function alongALine(tokens: Token[]): number[] {
  const pairs = tokens.flatMap((from) => tokens.map((to) => ({ from, to, length: metresBetween(from, to) })));
  const [line] = pairs.sort((a, b) => b.length - a.length);
  if (!line?.length) return tokens.map(() => 0);
  const { from, to, length } = line;
  return tokens.map((token) => Math.max(0, (length ** 2 + metresBetween(from, token) ** 2 - metresBetween(to, token) ** 2) / (2 * length)));
}
