import { type Both, pick } from "../../playground/src/words.js";

const WORDS = {
  outside: ["This page works inside Owlbear Rodeo. Add its manifest.json there as an extension.", "Tato stránka funguje uvnitř Owlbear Rodeo. Přidejte tam její manifest.json jako rozšíření."],
  select: ["Select two or more tokens, and choose the game.", "Vyberte aspoň dva tokeny a zvolte hru."],
  unit: ["The grid's unit is not known. Set its scale in m, km, ft, yd or mi.", "Jednotku mřížky neznám. Nastavte měřítko v m, km, ft, yd nebo mi."],
  noScene: ["Open a scene first.", "Nejdřív otevřete scénu."],
  waiting: ["The game master has no fight on the table.", "Vypravěč teď žádný boj nevede."],
  travel: ["Whose sheets go on to other scenes", "Čí deníky jdou i do dalších scén"],
  tooMany: ["The room cannot hold so many sheets. Choose fewer sides.", "Tolik deníků se do místnosti nevejde. Vyberte méně stran."],
  end: ["End the fight", "Ukončit boj"],
  keep: ["Keep the wounds", "Zranění si pamatovat"],
  forget: ["Forget them", "Zranění zapomenout"],
  shortened: ["The room holds only the latest rounds of this fight.", "Místnost uchovává jen poslední kola tohoto boje."],
  tooLarge: ["This fight is too large for the room to keep. Save it to a file.", "Tento boj se do místnosti nevejde. Uložte ho do souboru."],
  damaged: ["The room's fight cannot be read.", "Boj uložený v místnosti nejde přečíst."],
  refused: ["Owlbear Rodeo did not take that. Save the fight to a file.", "Owlbear Rodeo změnu nepřijalo. Uložte boj do souboru."],
} satisfies Record<string, Both>;

export function say(word: keyof typeof WORDS): string {
  return pick(WORDS[word]);
}

/** One whose message is for the user. */
export class Trouble extends Error {}
