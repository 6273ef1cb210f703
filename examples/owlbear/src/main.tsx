// The extension's popover: the playground's form and table, on the room's tokens.
import OBR from "@owlbear-rodeo/sdk";
import { play } from "kostky/slim";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { type Draft, gameOf } from "../../playground/src/draft.js";
import { FormContext } from "../../playground/src/form/context.js";
import { Button, CheckBox } from "../../playground/src/form/controls.js";
import { Fields } from "../../playground/src/form/fields.js";
import { Lineup } from "../../playground/src/form/lineup.js";
import { sideOf } from "../../playground/src/form/references.js";
import { schemaOf } from "../../playground/src/form/schema.js";
import { useJob } from "../../playground/src/jobs.js";
import { mount } from "../../playground/src/mount.js";
import { OpenButton, SaveButton } from "../../playground/src/table/files.js";
import { Start } from "../../playground/src/table/start.js";
import { Table } from "../../playground/src/table/table.js";
import { fightOf } from "../../tabletop/src/scenes.js";
import { tablesIn } from "../../tabletop/src/tables.js";
import type { Game } from "../../tabletop/src/tokens.js";
import { keepTravellers } from "./party.js";
import { fight, joinRoom, notice, report, share } from "./room.js";
import { keepSheets, selectedTokens } from "./scene.js";
import { followHost, isMaster, isSceneReady, playersSeat } from "./seat.js";
import { say } from "./words.js";

const GAMES: [Game, string][] = [["nwod", "New World of Darkness"], ["k6", "Dračí doupě k6"]];

function Setup(): VNode {
  const [draft, setDraft] = useState<Draft>();
  const { result: openings, problem } = useJob(draft && { verb: "openings", draft }, 200);
  const gather = async (game: Game): Promise<void> => {
    setDraft(fightOf(game, await selectedTokens(game)) as Draft);
    notice.value = "";
  };
  const start = async (saved: string, from: Draft): Promise<void> => {
    await share(saved);
    await keepSheets(gameOf(from), tablesIn(from.fighters));
    await keepTravellers(gameOf(from), tablesIn(from.fighters), []);
  };
  return (
    <section class="panel">
      <p>{say(isSceneReady.value ? "select" : "noScene")}</p>
      <div class="buttons">
        {GAMES.map(([game, title]) => <Button disabled={!isSceneReady.value} onPress={() => void gather(game).catch(report)}>{title}</Button>)}
        <OpenButton onOpen={(saved) => void share(saved)} />
      </div>
      {draft && (
        <FormContext.Provider key={draft.kind} value={{ draft, problem, onChange: setDraft }}>
          <Lineup openings={openings} />
          <Start draft={draft} openings={openings} onStart={(saved) => void start(saved, draft).catch(report)} />
          <Fields table={schemaOf(draft.kind) ?? {}} path={[]} />
        </FormContext.Provider>
      )}
    </section>
  );
}

function End({ saved }: { saved: string }): VNode {
  const { game, sheets } = useMemo(() => {
    const ended = play(saved);
    return { game: gameOf(ended.reply), sheets: tablesIn(ended.sheets()) };
  }, [saved]);
  const sides = [...new Set(sheets.map(sideOf))];
  const [travelling, setTravelling] = useState(sides.slice(0, 1));
  const keep = async (): Promise<void> => {
    await keepTravellers(game, sheets, travelling);
    await keepSheets(game, sheets);
    await share(undefined);
  };
  return (
    <div class="buttons wide">
      <fieldset class="buttons">
        <legend>{say("travel")}</legend>
        {sides.map((side) => <CheckBox title={side} value={travelling.includes(side)} onChange={(isOn) => setTravelling(isOn ? [...travelling, side] : travelling.filter((it) => it !== side))} />)}
      </fieldset>
      <Button once disabled={!isSceneReady.value} onPress={() => void keep().catch(report)}>{say("keep")}</Button>
      <Button once onPress={() => void share(undefined)}>{say("forget")}</Button>
    </div>
  );
}

function MastersTable({ saved }: { saved: string }): VNode {
  const [isEnding, setEnding] = useState(false);
  return (
    <Table saved={saved} onChange={(next) => void share(next)}>
      <SaveButton saved={saved} />
      <Button onPress={() => setEnding(!isEnding)}>{say("end")}</Button>
      {isEnding && <End saved={saved} />}
    </Table>
  );
}

function Extension(): VNode {
  const saved = fight.value;
  const masters = saved === undefined ? <Setup /> : <MastersTable saved={saved} />;
  const players = saved === undefined || !isSceneReady.value ? <p class="panel">{say("waiting")}</p> : <Table saved={saved} seat={playersSeat.value} onChange={(next) => void share(next)} />;
  return (
    <main>
      {notice.value && <p id="notice" class="warning" role="alert">{notice.value}</p>}
      {isMaster.value ? masters : players}
    </main>
  );
}

await mount(async () => {
  if (!OBR.isAvailable) return <p>{say("outside")}</p>;
  await new Promise<void>((resolve) => OBR.onReady(resolve));
  await followHost();
  await joinRoom();
  return <Extension />;
});
