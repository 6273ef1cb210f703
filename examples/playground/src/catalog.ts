// Kostky's examples, with titles for people.
import shipped from "kostky/examples.json";
import type { Draft } from "./draft.js";
import { REFERENCES } from "./form/references.js";
import { type Both, pick } from "./words.js";

export interface Example {
  name: string;
  summary: string;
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

/** An English summary is given only where kostky's own speaks of the command line. */
const TEXTS: Record<string, [title: Both, czechSummary: string, englishSummary?: string]> = {
  "western-duel": [["A duel at high noon", "Souboj v pravé poledne"], "Dva průměrní pistolníci stojí proti sobě. Stihne ten pomalejší vystřelit?"],
  "rote-pool": [["A pool of dice", "Hod kostkami"], "Šest kostek na úkol, který zná zpaměti."],
  lockpicking: [["Picking a lock", "Páčení zámku"], "Otevře zámek, než se vrátí stráž?"],
  "pistol-shot": [["A pistol shot", "Výstřel z pistole"], "Jedna mířená rána přes ulici."],
  "full-magazine": [["A full magazine", "Celý zásobník"], "Profesionál drží spoušť. Mířená palba končí prvním minutím."],
  "corridor-burst": [["A burst down a corridor", "Dávka do chodby"], "Dvacet kulek do chodby. Bližší muž trochu kryje vzdálenějšího."],
  "knockout-punch": [["A knockout punch", "Knokaut"], "Boxer míří na hlavu."],
  "bleeding-out": [["Bleeding out", "Krvácení"], "Zůstal sám se střelnou ranou."],
  "ambush-turn": [["One turn of an ambush", "Jedno kolo přepadení"], "Jedno kolo ohlášených akcí.", "One turn of declared actions."],
  "warehouse-ambush": [["An ambush on a map", "Přepadení na mapě"], "Hlídač čeká za bednami a nožíř k němu musí doběhnout.", "A guard waits behind crates, and a knifeman has to cross the floor."],
  kayak: [["A racing kayak", "Závodní kajak"], "Kajakář sprintuje kilometr po klidné vodě."],
  trireme: [["A trireme", "Triéra"], "Triéra pod vesly, s mírným větrem šikmo zezadu."],
  "thunder-level-8": [["Thunder from afar", "Hrom zdálky"], "Theurg na 8. úrovni dá za Hrom denní náklonnost. Někdo poslouchá 300 m daleko."],
  "thunder-level-15": [["Thunder up close", "Hrom zblízka"], "Theurg na 15. úrovni dá za Hrom měsíční náklonnost, pět metrů od strážného."],
  "table-lookup": [["A look-up in a table", "Převod podle tabulky"], "Jaký bonus má 950 metrů?"],
  "mixed-crew": [["A mixed crew", "Smíšená posádka"], "Pět veslařů různé Síly, sečtených pomocí ⊞ s jediným zaokrouhlením."],
  "narrow-ledge": [["A narrow ledge", "Úzká římsa"], "Past: pod 5 spadne, od 5 zůstane viset a od 10 přejde."],
  "axe-against-greataxe": [["Axe against greataxe", "Sekera proti obouruční sekeře"], "Gorondar a skřet se po sobě oženou."],
  "k6-duel": [["Two swordsmen", "Dva šermíři"], "Oba mají 20 životů. Jakou cenu má jediný bod vlastnosti?"],
  "pin-the-goblin": [["Pin the goblin", "Znehybnit goblina"], "Gorondar goblina nejdřív znehybní, aby Naria střílela s výhodou."],
  "party-encounter": [["The party meets raiders", "Družina proti nájezdníkům"], "Přežije družina skřeta a jeho gobliny, a za jakou cenu?", "Will the party survive an orc and his goblins, and at what cost?"],
  "bridge-skirmish": [["A skirmish on a bridge", "Šarvátka na mostě"], "Gorondar drží most, Naria tasí dýku a goblin hází písek do očí."],
  "ability-score": [["Dice notation", "Zápis kostek"], "Zkuste 3k6+2, 4k6kh3 (tři nejlepší), 2k6+ (otevřený hod) nebo 6k10x10cs>=8 (úspěchy).", "Try 3d6+2, 4d6kh3 (the best three), 2k6+ (open-ended) or 6d10x10cs>=8 (successes)."],
};

const CZECH_NAMES = new Map([
  ["fast", "Rychlý"],
  ["slow", "Pomalý"],
  ["near", "Bližší"],
  ["far", "Vzdálenější"],
  ["hunter", "Lovec"],
  ["werewolf", "Vlkodlak"],
  ["orc", "Skřet"],
  ["thug", "Nožíř"],
  ["strong", "Silák"],
  ["average", "Šermíř"],
  ["archer", "Lučištník"],
  ["party", "družina"],
  ["raiders", "banda"],
]);

/** A copy to edit, with the characters named in the page's language. */
export function draftOf({ scenario }: Example): Draft {
  const translate = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(translate);
    return typeof value === "string" ? pick([value, CZECH_NAMES.get(value) ?? value]) : value;
  };
  const rename = (key: string, value: unknown): unknown => (["name", "side", ...REFERENCES].includes(key) ? translate(value) : value);
  return JSON.parse(JSON.stringify(scenario), rename) as Draft;
}

export function findExample(name: string | null): Example | undefined {
  return EXAMPLES.find((example) => example.name === name);
}

export function titleOf({ name }: Example): string {
  return pick(TEXTS[name]?.[0] ?? [name, name]);
}

export function summaryOf({ name, summary }: Example): string {
  const [, czech = summary, english = summary] = TEXTS[name] ?? [];
  return pick([english, czech]);
}
