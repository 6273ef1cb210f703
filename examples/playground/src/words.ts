// The page's own words, and the language that it is in.
import type { Lang } from "kostky";

export type Both = [english: string, czech: string];

const WORDS = {
  tagline: ["Know the odds before your players do.", "Znejte šance dřív než vaši hráči."],
  otherLanguage: ["Česky", "English"],
  footer: ["An unofficial fan work. Everything is worked out in your browser.", "Neoficiální fanouškovské dílo. Vše se počítá ve vašem prohlížeči."],
  scenario: ["Scenario", "Situace"],
  choose: ["Start from", "Vyberte si"],
  own: ["From a link", "Z odkazu"],
  notation: ["Or type dice notation", "Nebo napište zápis kostek"],
  compare: ["House rules beside the rules as written", "Domácí pravidla vedle pravidel z příručky"],
  more: ["More settings", "Další nastavení"],
  add: ["Add", "Přidat"],
  remove: ["Remove", "Odebrat"],
  aNumber: ["a number", "číslo"],
  rating: ["Rating", "Hodnota"],
  entry: ["No.", "Č."],
  custom: ["your own", "vlastní"],
  yes: ["yes", "ano"],
  no: ["no", "ne"],
  odds: ["Odds", "Šance"],
  busy: ["Working it out…", "Počítám…"],
  simulating: ["Exact odds are out of reach here. Simulating…", "Přesný výpočet tu není možný. Simuluji…"],
  exact: ["Exact, not simulated.", "Přesně, bez simulace."],
  simulated: ["Exact odds are out of reach here, so these are estimates. Simulated trials:", "Přesný výpočet tu není možný, jde o odhad. Simulovaných pokusů:"],
  noDice: ["This needs no dice.", "Tady se nehází."],
  showField: ["Show the field", "Ukázat pole"],
  working: ["How it is worked out", "Jak se to počítá"],
  mean: ["average", "průměr"],
  numbers: ["As a table", "Jako tabulka"],
  outcome: ["Outcome", "Výsledek"],
  exactly: ["Chance", "Šance"],
  atLeast: ["This or more", "Tolik a víc"],
  atTable: ["At the table", "U stolu"],
  roll: ["Roll it", "Hodit"],
  share: ["Share a link", "Sdílet odkaz"],
  copied: ["The link is copied.", "Odkaz je zkopírován."],
  copyThis: ["Copy this link:", "Zkopírujte si odkaz:"],
  badLink: ["This link is damaged, so here is an example instead.", "Odkaz je poškozený, místo něj je tu příklad."],
  broken: ["The rules could not be loaded. Try reloading the page.", "Pravidla se nepodařilo načíst. Zkuste stránku obnovit."],
} satisfies Record<string, Both>;

export type Word = keyof typeof WORDS;

let current: Lang = "en";

export function language(): Lang {
  return current;
}

export function setLanguage(lang: Lang): void {
  current = lang;
}

export function pick([english, czech]: Both): string {
  return current === "cs" ? czech : english;
}

export function say(word: Word): string {
  return pick(WORDS[word]);
}
