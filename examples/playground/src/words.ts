// The page's own words, and the language that it is in.
import { signal } from "@preact/signals";
import { label, type Lang, measureLabel, type Scenario } from "kostky/slim";

export type Both = [english: string, czech: string];

const WORDS = {
  tagline: ["Know the odds, then play it out.", "Spočítejte si šance a pak to odehrajte."],
  otherLanguage: ["Česky", "English"],
  footer: ["An unofficial fan work. Everything is worked out in your browser.", "Neoficiální fanouškovské dílo. Vše se počítá ve vašem prohlížeči."],
  badLink: ["This link is damaged, so it was not opened.", "Odkaz je poškozený, a tak se neotevřel."],
  broken: ["The rules could not be loaded. Try reloading the page.", "Pravidla se nepodařilo načíst. Zkuste stránku obnovit."],
  notKept: ["This browser keeps nothing for this page. Save your fight to a file before you leave.", "Prohlížeč pro tuto stránku nic neukládá. Než odejdete, uložte si boj do souboru."],
  yes: ["yes", "ano"],
  no: ["no", "ne"],
  undo: ["Undo", "Zpět"],
  redo: ["Redo", "Znovu"],
  cancel: ["Cancel", "Zrušit"],

  scenario: ["Scenario", "Situace"],
  choose: ["Start from", "Vyberte si"],
  own: ["Your own", "Vlastní"],
  notation: ["Or type dice notation", "Nebo napište zápis kostek"],
  someDice: ["4d6kh3", "4k6kh3"],
  beside: ["Beside it", "Pro srovnání"],
  addExpression: ["Compare with another", "Porovnat s dalším"],
  nothing: ["nothing", "nic"],
  otherRules: ["the other set of rules", "druhá pravidla"],
  standard: ["the authors' own numbers", "původní čísla autorů"],
  asLinked: ["what the link has", "co je v odkazu"],
  more: ["More settings", "Další nastavení"],
  variant: ["Change the rules' numbers", "Změnit čísla v pravidlech"],
  questions: ["Questions of your own", "Vlastní otázky"],
  question: ["Question", "Otázka"],
  howMany: ["How many", "Kolik"],
  someCounter: ["potions", "lektvary"],
  someTimer: ["haste", "zrychlení"],
  called: ["Called", "Název"],
  given: ["Count only the plays in which", "Počítat jen průběhy, kde platí"],
  canUse: ["Join these with >, =, and, or and not:", "Spojujte je pomocí >, =, and, or a not:"],
  add: ["Add", "Přidat"],
  remove: ["Remove", "Odebrat"],
  removed: ["Removed: %", "Odebráno: %"],
  duplicate: ["Copy", "Kopie"],
  up: ["Move up", "Posunout výš"],
  down: ["Move down", "Posunout níž"],
  newcomer: ["Newcomer", "Nováček"],
  aNumber: ["a number", "číslo"],
  rating: ["Rating", "Hodnota"],
  entry: ["No. %", "Č. %"],
  custom: ["your own", "vlastní"],
  ownSide: ["a side of his own", "na vlastní pěst"],
  newSide: ["a new side…", "nová strana…"],
  sideName: ["The new side's name", "Jméno nové strany"],
  party: ["party", "družina"],
  lineup: ["Who fights whom", "Kdo proti komu"],
  manySides: ["There are % sides, and each fights all the others.", "Počet stran: %. Každá bojuje proti všem ostatním."],
  roster: ["Roster", "Moje postavy"],
  toRoster: ["Keep in the roster", "Uložit mezi postavy"],
  inRoster: ["In the roster", "Uloženo"],
  fromRoster: ["From the roster", "Z mých postav"],
  namesake: ["The roster has another % already.", "Postavu jménem % už uloženou máte."],
  keepBoth: ["Keep both", "Nechat obě"],
  replace: ["Replace", "Přepsat"],
  emptyRoster: ["Characters that you keep stay in this browser.", "Uložené postavy zůstávají v tomto prohlížeči."],

  odds: ["Odds", "Šance"],
  busy: ["Working it out…", "Počítám…"],
  exact: ["Exact, not simulated.", "Přesně, bez simulace."],
  simulated: ["Estimates from % simulated trials.", "Odhad ze simulace, počet pokusů: %."],
  holds: ["The condition holds with a chance of %.", "Podmínka platí s pravděpodobností %."],
  noDice: ["This needs no dice.", "Tady se nehází."],
  showField: ["Show the field", "Ukázat pole"],
  working: ["How it is worked out", "Jak se to počítá"],
  mean: ["average", "průměr"],
  numbers: ["As a table", "Jako tabulka"],
  outcome: ["Outcome", "Výsledek"],
  exactly: ["Chance", "Šance"],
  atLeast: ["This or more", "Tolik a víc"],
  oneRoll: ["One roll", "Jeden hod"],
  roll: ["Roll it", "Hodit"],
  getsPast: ["gets past", "projde"],
  fallsThere: ["falls there", "kdo tam padne"],
  atTheEnd: ["At the end", "Na konci"],
  share: ["Share a link", "Sdílet odkaz"],
  copied: ["The link is copied.", "Odkaz je zkopírován."],
  copyThis: ["Copy this link:", "Zkopírujte si odkaz:"],

  atTable: ["At the table", "U stolu"],
  playIt: ["Play it round by round", "Hrát kolo po kole"],
  youPlay: ["You decide for", "Rozhodujete za"],
  realDice: ["We throw real dice", "Házíme skutečnými kostkami"],
  start: ["Start the fight", "Začít boj"],
  noFight: ["Choose a fight under Scenario, or open one that you have saved.", "Vyberte boj v části Situace, nebo otevřete uložený."],
  earlierFights: ["Earlier fights", "Dřívější boje"],
  noDownload: ["If no file came, copy this text", "Pokud se soubor nestáhl, zkopírujte si tento text"],
  paste: ["Or paste its text", "Nebo vložte jeho text"],
  pasted: ["This text", "Tento text"],
  notAFight: ["it is not a saved fight, or not the whole of one.", "není to uložený boj, nebo není celý."],
  overtaken: ["The fight has just changed elsewhere, so that was not done. Look again.", "Boj se právě změnil jinde, a tak se nic nestalo. Podívejte se znovu."],
  saveFile: ["Save to a file", "Uložit do souboru"],
  openFile: ["Open a file", "Otevřít soubor"],
  round: ["Round %", "%. kolo"],
  turn: ["Turn %", "%. kolo"],
  over: ["The fight is over.", "Boj skončil."],
  declared: ["Declared so far", "Zatím ohlášeno"],
  moreOptions: ["More options", "Další možnosti"],
  inWords: ["Or in words", "Nebo slovy"],
  wordsHint: ["shoot Bob willpower", "střílet Bob vůle"],
  k6WordsHint: ["floor disarm orc", "srazit odzbrojit Ork"],
  send: ["OK", "Potvrdit"],
  faces: ["Or type the faces, with 0 for a ten", "Nebo čísla napište (desítku jako 0)"],
  successes: ["How many successes?", "Kolik padlo úspěchů?"],
  tapFaces: ["What fell?", "Co padlo?"],
  unTap: ["Take the last die back", "Vrátit poslední kostku"],
  byTactics: ["All the rest by their tactics", "Všichni zbylí podle taktiky"],
  delay: ["Act only after", "Počkat, než bude jednat"],
  playOn: ["Play on", "Hrát dál"],
  nextFight: ["Next fight", "Další boj"],
  nextFightHint: ["The party goes as it is into the fight that is set up under Scenario.", "Družina jde tak, jak je, do boje připraveného v části Situace."],
  inNumbers: ["In numbers", "V číslech"],
  somebody: ["somebody", "někdo"],
  tapAName: ["Tap a name for a wound, a circumstance or his sheet.", "Zranění, okolnost nebo deník najdete po klepnutí na jméno."],
  points: ["Points", "Kolik"],
  damageType: ["Type of damage", "Druh zranění"],
  hurt: ["Hurt", "Zranit"],
  heal: ["Heal", "Vyléčit"],
  circumstance: ["Circumstance", "Okolnost"],
  circumstanceOrWeapon: ["Circumstance, or weapon drawn", "Okolnost nebo tasená zbraň"],
  forRounds: ["For how many rounds", "Na kolik kol"],
  howMuch: ["How much, 1 to 3", "Jak velký, 1 až 3"],
  impose: ["Put on", "Nastavit"],
  lift: ["Take off", "Odstranit"],
  initiative: ["Initiative, from the next turn", "Iniciativa, od příštího kola"],
  setInitiative: ["Set the initiative", "Změnit iniciativu"],
  hasInitiative: ["initiative %", "iniciativa %"],
  givesUp: ["Gives up", "Vzdává se"],
  leaves: ["Leaves the scene", "Opouští scénu"],
  oneMore: ["One more like him", "Další takový"],
  sheet: ["The whole sheet", "Celý deník"],
  freeRoll: ["A roll for anything else", "Hod na cokoli jiného"],
  usualDice: ["1d6", "1k6"],
  inMetres: ["% m", "% m"],
  inRounds: ["rounds of running: %", "kol běhu: %"],
  throwForMe: ["Throw for me", "Hoď za mě"],
  chanceToWin: ["Chance to win, if all follow their tactics", "Šance na výhru, drží-li se všichni své taktiky"],
  advise: ["Advise me", "Poraď mi"],
  bestPlay: ["The chance to win after each, with the best play to the end.", "Šance na výhru po každé volbě, při nejlepší hře až do konce."],
  triedOut: ["Estimates, with the tactics after this round. Those in bold may be the best.", "Odhad; po tomto kole se hraje podle taktik. Nejlepší může být kterákoli z tučných."],
  reinforce: ["Reinforcements", "Posily"],
  join: ["Join the fight", "Přidat do boje"],
  change: ["Change", "Upravit"],
  log: ["What has happened", "Co se stalo"],
  positions: ["Positions", "Rozestavení"],
} satisfies Record<string, Both>;

export const language = signal<Lang>(/^(cs|sk)\b/.test(globalThis.navigator?.language ?? "") ? "cs" : "en");

export function pick([english, czech]: Both): string {
  return language.value === "cs" ? czech : english;
}

/** `value` takes the place of the `%`. */
export function say(word: keyof typeof WORDS, value: string | number = ""): string {
  return pick(WORDS[word]).replace("%", () => String(value));
}

/** A day's party that has no side is called this by Kostky, in English. */
export function sideName(side: string): string {
  return side === "party" ? say("party") : side;
}

/** The words for a field or a choice. */
export function labelOf(kind: Scenario["kind"], key: string): string {
  return label(kind, key, { lang: language.value }).replaceAll("_", " ");
}

export function measureOf(kind: string, name: string): string {
  return measureLabel(kind as Scenario["kind"], name, { lang: language.value });
}
