// The page: a scenario with its odds, and the fight at the table.
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { isFight } from "./draft.js";
import { Button } from "./form/controls.js";
import { useJob } from "./jobs.js";
import { needsDice, OddsPanel } from "./odds/odds.js";
import { RollPanel } from "./odds/roll.js";
import { ScenarioPanel } from "./scenario.js";
import { isUnkept, stored } from "./stored.js";
import { OpenButton, SaveButton } from "./table/files.js";
import { Start } from "./table/start.js";
import { Table } from "./table/table.js";
import { language, pick, say } from "./words.js";
import { isLinkDamaged, work, writeAddress } from "./work.js";

const TYPING_PAUSE_MS = 200;

/** As saved plays: the one in hand, and the one that it replaced. */
const fights = stored<string[]>("fights", [], (value) => Array.isArray(value) && value.every((saved) => typeof saved === "string"));
/** The browser's history has it too, so that a reload and Back keep to the view. */
export const isAtTable = signal(history.state === "table");

function show(table: boolean, panel = "top"): void {
  if (table !== isAtTable.value) history.pushState(table ? "table" : null, "");
  isAtTable.value = table;
  requestAnimationFrame(() => {
    document.getElementById(panel)?.focus({ preventScroll: true });
    document.getElementById(panel)?.scrollIntoView();
  });
}

function putOnTable(saved: string): void {
  fights.value = [saved, ...fights.value.slice(0, 1)];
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
  // They are still wanted while a question is half typed.
  const measures = useRef<string[]>([]);
  if (odds.result) measures.current = Object.keys(odds.result.measures);
  return (
    <main class="workbench">
      <ScenarioPanel problem={odds.problem} measures={measures.current} />
      <div class="results">
        {isFight(draft) && <section class="panel"><h2>{say("playIt")}</h2><Start draft={draft} onStart={putOnTable} /></section>}
        <OddsPanel {...odds} />
        {(!odds.result || needsDice(odds.result)) && <RollPanel isSettled={!odds.isBusy} />}
      </div>
    </main>
  );
}

function AtTheTable(): VNode {
  const [saved, previous] = fights.value;
  if (saved === undefined) {
    const { draft } = work.value;
    return <main class="panel">{isFight(draft) ? <Start draft={draft} onStart={putOnTable} /> : <p>{say("noFight")}</p>}<div class="buttons"><OpenButton onOpen={putOnTable} /></div></main>;
  }
  return (
    <main>
      <Table saved={saved} onChange={(next) => (fights.value = fights.value.with(0, next))}>
        <SaveButton saved={saved} />
        <OpenButton onOpen={putOnTable} />
        {previous !== undefined && <Button once onPress={() => putOnTable(previous)}>{say("lastFight")}</Button>}
      </Table>
    </main>
  );
}
