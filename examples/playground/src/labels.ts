import { label, type Scenario } from "kostky";
import { type Both, language, pick } from "./words.js";

/** Words for the fields that kostky has none for. */
const SPARE: Record<string, Both> = {
  general: ["general", "obecná"],
  ballistic: ["against bullets", "proti střelám"],
  bulletproof: ["bulletproof", "neprůstřelná"],
  shock: ["shock", "šok"],
  lasting: ["lasting", "trvající"],
  brief: ["brief", "krátký"],
  began_this_turn: ["began this turn", "začal v tomto kole"],
  bleeding: ["bleeding", "krvácení"],
  successes_needed: ["successes needed", "potřebné úspěchy"],
  next_in_turns: ["turns to the next roll", "kol do dalšího hodu"],
  knocked_out_turns: ["turns knocked out", "kol v omráčení"],
  rounds_left: ["rounds left", "zbývá nábojů"],
  aimed_turns: ["turns aimed", "kol už míří"],
  defense_spent: ["Defense spent", "spotřebovaná Obrana"],
  attacked_this_turn: ["attack this turn", "útok v tomto kole"],
  attacked_last_turn: ["attack last turn", "útok v minulém kole"],
  melee: ["in melee", "nablízko"],
  damage_by_band: ["damage by range band", "zranění podle pásma"],
  bands_m: ["range bands (m)", "pásma dostřelu (m)"],
  aimed_bands_m: ["aimed range bands (m)", "pásma s mířením (m)"],
  to_hit: ["to hit", "na zásah"],
  "nwod.rounds": ["rounds held", "počet nábojů"],
  "k6.rounds": ["rounds", "počet kol"],
  cost: ["cost", "cena"],
  automatic: ["automatic", "automatická"],
  armor_piercing: ["armour piercing", "průraznost"],
  split: ["bullets by sector", "kulky podle výsečí"],
  weight: ["weight", "váha"],
  grip: ["grip", "držení"],
  used: ["use", "použití"],
  reach: ["reach", "dosah"],
  crude: ["crude", "primitivní"],
  other_damage_types: ["other types of damage", "další druhy zranění"],
  area: ["hits an area", "plošný účinek"],
  defensive: ["defensive", "obranné"],
  latency: ["delay", "prodleva"],
  advantage: ["advantage", "výhoda"],
  bears_on: ["bears on", "týká se"],
  lasts: ["lasts", "trvá"],
  by: ["caused by", "původce"],
  restricts: ["restriction", "omezení"],
  poisoned: ["poison on its way", "jed v těle"],
  half_paid: ["half-paid effects", "napůl zaplacené účinky"],
  dead: ["dead", "po smrti"],
  escaped: ["escaped", "mimo dosah"],
  spend: ["spends successes on", "úspěchy utratí za"],
  prevents: ["prevents", "zabrání"],
  body_part: ["part of the body", "část těla"],
  victim: ["victim", "oběť"],
  heals: ["heals", "vyléčí"],
  movement: ["movement", "pohyb"],
  relative_to: ["relative to", "vůči komu"],
  held_by: ["held by", "kdo drží"],
};

/** The words for a field or a choice. */
export function labelOf(kind: Scenario["kind"], key: string): string {
  const words = label(kind, key, { lang: language() });
  const spare = SPARE[`${kind.split(".")[0]}.${key}`] ?? SPARE[key];
  return words === key && spare ? pick(spare) : words.replaceAll("_", " ");
}
