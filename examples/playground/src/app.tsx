// The page: a scenario with its odds, and the fight at the table.
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { isFight } from "./draft.js";
import { addFight, changeFight, EarlierFights, fightInHand } from "./fights.js";
import { useJob } from "./jobs.js";
import { needsDice, OddsPanel } from "./odds/odds.js";
import { RollPanel } from "./odds/roll.js";
import { ScenarioPanel } from "./scenario.js";
import { isUnkept } from "./stored.js";
import { OpenButton, SaveButton } from "./table/files.js";
import { Start } from "./table/start.js";
import { Table } from "./table/table.js";
import { language, pick, say } from "./words.js";
import { isAtTable, isLinkDamaged, turnTo, work, writeAddress } from "./work.js";

const TYPING_PAUSE_MS = 200;

function show(table: boolean, panel = "top"): void {
  turnTo(table);
  requestAnimationFrame(() => {
    document.getElementById(panel)?.focus({ preventScroll: true });
    document.getElementById(panel)?.scrollIntoView();
  });
}

function putOnTable(saved: string): void {
  addFight(saved);
  show(true);
}

export function App(): VNode {
  const switchLanguage = (): void => {
    language.value = language.value === "cs" ? "en" : "cs";
    writeAddress();
  };
  return (
    <>
      <header id="top">
        <h1>Kostky</h1>
        <p>{say("tagline")}</p>
        {/* Buttons and not anchors, since the address's `#` holds the scenario. */}
        <nav>
          <button type="button" aria-current={!isAtTable.value} onClick={() => show(false)}>{say("scenario")}</button>
          <button type="button" class="narrow" onClick={() => show(false, "odds-panel")}>{say("odds")}</button>
          <button type="button" aria-current={isAtTable.value} onClick={() => show(true)}>{say("atTable")}</button>
        </nav>
        <button id="language" type="button" lang={pick(["cs", "en"])} onClick={switchLanguage}>{say("otherLanguage")}</button>
      </header>
      {isLinkDamaged.value && <p id="notice" class="error" role="alert">{say("badLink")}</p>}
      {isUnkept.value && <p class="warning" role="alert">{say("notKept")}</p>}
      {isAtTable.value ? <AtTheTable /> : <Workbench />}
      <footer>{say("footer")}</footer>
    </>
  );
}

function Workbench(): VNode {
  const { draft } = work.value;
  const odds = useJob({ verb: "odds", draft }, TYPING_PAUSE_MS);
  const { result: openings } = useJob(isFight(draft) ? { verb: "openings", draft } : undefined, TYPING_PAUSE_MS);
  // They are still wanted while a question is half typed.
  const measures = useRef<string[]>([]);
  if (odds.result) measures.current = Object.keys(odds.result.measures);
  return (
    <main class="workbench">
      <ScenarioPanel problem={odds.problem} measures={measures.current} openings={openings} />
      <div class="results">
        {isFight(draft) && <section class="panel"><h2>{say("playIt")}</h2><Start draft={draft} openings={openings} onStart={putOnTable} /></section>}
        <OddsPanel {...odds} />
        {(!odds.result || needsDice(odds.result)) && <RollPanel isSettled={!odds.isBusy} />}
      </div>
    </main>
  );
}

function AtTheTable(): VNode {
  const [saved, { draft }] = [fightInHand(), work.value];
  const fight = isFight(draft) ? draft : undefined;
  const { result: openings } = useJob(fight && saved === undefined ? { verb: "openings", draft } : undefined);
  const others = <><OpenButton onOpen={putOnTable} /><EarlierFights /></>;
  if (saved === undefined) {
    return <main class="panel">{fight ? <Start draft={fight} openings={openings} onStart={putOnTable} /> : <p>{say("noFight")}</p>}<div class="buttons">{others}</div></main>;
  }
  return <main><Table saved={saved} onChange={changeFight} next={fight}><SaveButton saved={saved} />{others}</Table></main>;
}
