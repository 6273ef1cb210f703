// Kostky's examples, with titles for people.
import shipped from "kostky/examples.json";
import type { Draft } from "./draft.js";
import { REFERENCES } from "./form/references.js";
import { type Both, pick, say } from "./words.js";

export interface Example {
  name: string;
  summary: string;
  summary_cs: string;
  scenario: Draft;
}

export const EXAMPLES = shipped as Example[];

/** By the start of a scenario's kind. */
export const GAMES: Record<string, Both> = {
  nwod: ["New World of Darkness", "New World of Darkness"],
  drdplus: ["Dračí doupě Plus", "Dračí doupě Plus"],
  k6: ["Dračí doupě k6", "Dračí doupě k6"],
  notation: ["Any game", "Jakákoli hra"],
};

const TITLES: Record<string, Both> = {
  "western-duel": ["A duel at high noon", "Souboj v pravé poledne"],
  "rote-pool": ["A pool of dice", "Hod kostkami"],
  lockpicking: ["Picking a lock", "Páčení zámku"],
  "pistol-shot": ["A pistol shot", "Výstřel z pistole"],
  "full-magazine": ["A full magazine", "Celý zásobník"],
  "corridor-burst": ["A burst down a corridor", "Dávka do chodby"],
  "knockout-punch": ["A knockout punch", "Knokaut"],
  "bleeding-out": ["Bleeding out", "Krvácení"],
  "ambush-turn": ["One turn of an ambush", "Jedno kolo přepadení"],
  "warehouse-ambush": ["An ambush on a map", "Přepadení na mapě"],
  "night-at-the-docks": ["A night at the docks", "Noc v docích"],
  kayak: ["A racing kayak", "Závodní kajak"],
  trireme: ["A trireme", "Triéra"],
  "thunder-level-8": ["Thunder from afar", "Hrom zdálky"],
  "thunder-level-15": ["Thunder up close", "Hrom zblízka"],
  "table-lookup": ["A look-up in a table", "Převod podle tabulky"],
  "mixed-crew": ["A mixed crew", "Smíšená posádka"],
  "narrow-ledge": ["A narrow ledge", "Úzká římsa"],
  "axe-against-greataxe": ["Axe against greataxe", "Sekera proti dvojruční sekeře"],
  "k6-duel": ["Two swordsmen", "Dva šermíři"],
  "pin-the-goblin": ["Pin the goblin", "Znehybnit goblina"],
  "party-encounter": ["The party meets raiders", "Družina proti nájezdníkům"],
  "bridge-skirmish": ["A skirmish on a bridge", "Šarvátka na mostě"],
  "troll-bridge": ["A troll, and two potions", "Troll a dva lektvary"],
  "goblin-caves": ["A day in the goblin caves", "Den v gobliních jeskyních"],
  "ability-score": ["Dice notation", "Zápis kostek"],
};

/** Where kostky's own summary speaks of the command line. */
const SUMMARIES: Record<string, Both> = {
  "ambush-turn": ["One turn of declared actions.", "Jedno kolo ohlášených akcí."],
  "ability-score": ["Try 3d6+2, 4d6kh3 (the best three), 2k6+ (open-ended) or 6d10x10cs>=8 (successes).", "Zkuste 3k6+2, 4k6kh3 (tři nejlepší), 2k6+ (otevřený hod) nebo 6k10x10cs>=8 (úspěchy)."],
};

const CZECH_NAMES = new Map([
  ["fast", "Rychlý"],
  ["slow", "Pomalý"],
  ["near", "Bližší"],
  ["far", "Vzdálenější"],
  ["hunter", "Lovec"],
  ["werewolf", "Vlkodlak"],
  ["orc", "Ork"],
  ["thug", "Nožíř"],
  ["strong", "Silák"],
  ["average", "Šermíř"],
  ["archer", "Lučištník"],
  ["knight", "Rytíř"], ["troll", "Troll"], ["party", "družina"],
  ["raiders", "banda"],
  ["gate", "brána"], ["kennels", "psinec"], ["hall", "síň"], ["warehouse", "sklad"],
  ["wolf", "Vlk"], ["chief", "Náčelník"], ["smuggler", "Pašerák"], ["guard", "Strážný"],
]);

/** A copy to edit, with the characters named in the page's language. */
export function draftOf({ scenario }: Example): Draft {
  const translate = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(translate);
    return typeof value === "string" ? pick([value, CZECH_NAMES.get(value) ?? value]) : value;
  };
  const rename = (key: string, value: unknown): unknown => (["name", "side", ...REFERENCES].includes(key) ? translate(value) : value);
  return JSON.parse(JSON.stringify(scenario).replaceAll("potions", say("someCounter")), rename) as Draft;
}

export function findExample(name: string | null): Example | undefined {
  return EXAMPLES.find((example) => example.name === name);
}

export function titleOf({ name }: Example): string {
  return pick(TITLES[name] ?? [name, name]);
}

export function summaryOf({ name, summary, summary_cs }: Example): string {
  return pick(SUMMARIES[name] ?? [summary, summary_cs]);
}
