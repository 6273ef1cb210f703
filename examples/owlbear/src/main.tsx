// The extension's popover: the playground's form and table, on the room's tokens.
import OBR from "@owlbear-rodeo/sdk";
import { calc } from "kostky/slim";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { attempt } from "../../playground/src/attempt.js";
import { asScenario, type Draft, gameOf } from "../../playground/src/draft.js";
import { FormContext } from "../../playground/src/form/context.js";
import { Button } from "../../playground/src/form/controls.js";
import { Fields } from "../../playground/src/form/fields.js";
import { Lineup } from "../../playground/src/form/lineup.js";
import { schemaOf } from "../../playground/src/form/schema.js";
import { mount } from "../../playground/src/mount.js";
import { OpenButton, SaveButton } from "../../playground/src/table/files.js";
import { Start } from "../../playground/src/table/start.js";
import { Table } from "../../playground/src/table/table.js";
import { language } from "../../playground/src/words.js";
import { fightOf } from "../../tabletop/src/scenes.js";
import { tablesIn } from "../../tabletop/src/tables.js";
import type { Game } from "../../tabletop/src/tokens.js";
import { fight, joinRoom, notice, report, share } from "./room.js";
import { keepSheets, selectedTokens } from "./scene.js";
import { say } from "./words.js";

const GAMES: [Game, string][] = [["nwod", "New World of Darkness"], ["k6", "Dračí doupě k6"]];

function Setup(): VNode {
  const [draft, setDraft] = useState<Draft>();
  const gather = async (game: Game): Promise<void> => {
    setDraft(fightOf(game, await selectedTokens(game)) as Draft);
    notice.value = "";
  };
  const { problem } = attempt(() => draft && calc(asScenario(draft), { lang: language.value }));
  return (
    <section class="panel">
      <p>{say("select")}</p>
      <div class="buttons">
        {GAMES.map(([game, title]) => <Button onPress={() => void gather(game).catch(report)}>{title}</Button>)}
        <OpenButton onOpen={(saved) => void share(saved)} />
      </div>
      {draft && (
        <FormContext.Provider key={draft.kind} value={{ draft, problem, onChange: setDraft }}>
          <Lineup draft={draft} />
          <Start draft={draft} onStart={(saved) => void share(saved).then(() => keepSheets(gameOf(draft), tablesIn(draft.fighters))).catch(report)} />
          <Fields table={schemaOf(draft.kind) ?? {}} path={[]} />
        </FormContext.Provider>
      )}
    </section>
  );
}

function End({ saved }: { saved: string }): VNode {
  const [isAsked, setAsked] = useState(false);
  const keep = async (): Promise<void> => {
    // A saved play is the scenario as it is now.
    const now = JSON.parse(saved) as Draft;
    await keepSheets(gameOf(now), tablesIn(now.fighters));
    await share(undefined);
  };
  return (
    <>
      <Button onPress={() => setAsked(!isAsked)}>{say("end")}</Button>
      {isAsked && <Button once onPress={() => void keep().catch(report)}>{say("keep")}</Button>}
      {isAsked && <Button once onPress={() => void share(undefined)}>{say("forget")}</Button>}
    </>
  );
}

function Extension(): VNode {
  const saved = fight.value;
  return (
    <main>
      {notice.value && <p id="notice" class="warning" role="alert">{notice.value}</p>}
      {saved === undefined ? <Setup /> : <Table saved={saved} onChange={(next) => void share(next)}><SaveButton saved={saved} /><End saved={saved} /></Table>}
    </main>
  );
}

await mount(async () => {
  if (!OBR.isAvailable) return <p>{say("outside")}</p>;
  await new Promise<void>((resolve) => OBR.onReady(resolve));
  await joinRoom();
  return <Extension />;
});
