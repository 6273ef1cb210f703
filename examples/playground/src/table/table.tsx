// A fight in progress. It keeps nothing itself, so the playground and the Owlbear extension both use it.
import type { ErrorData, Line, Reply, Request } from "kostky/slim";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Draft, gameOf } from "../draft.js";
import { Button, Fold } from "../form/controls.js";
import { Ending, Story } from "../odds/story.js";
import { Problem, Warnings } from "../problems.js";
import { say } from "../words.js";
import { Board } from "./board.js";
import { Advice, Chances } from "./forecast.js";
import { Positions } from "./map.js";
import { Prompt } from "./prompt.js";
import { FreeRoll } from "./rulings.js";
import { type Seat, seenFrom } from "./seat.js";
import { SheetDialog } from "./sheet.js";
import { type Send, useFight } from "./use-fight.js";

/** More than the strip above the prompt shows at once. */
const LATEST_LINES = 12;

interface TableProps {
  saved: string;
  onChange(saved: string): void;
  /** The scenario that the party can go on to. */
  next?: Draft;
  /** Without one, it is the game master's table. */
  seat?: Seat;
  children?: ComponentChildren;
}

export function Table({ saved, onChange, next, seat, children }: TableProps): VNode {
  const { view, problem, isBusy, send, cancel } = useFight(saved, onChange);
  const [refusal, setRefusal] = useState<ErrorData>();
  /** Whose sheet is open; nobody's, for a newcomer. */
  const [sheet, setSheet] = useState<{ name?: string }>();
  if (!view) return <section class="panel">{problem ? <Problem problem={problem} /> : <p role="status">{say("busy")}</p>}<div class="buttons">{children}</div></section>;

  const answer: Send = async (order) => {
    const problem = await send(order);
    if (problem?.message !== "") setRefusal(problem);
    return problem;
  };
  const reply = seat ? seenFrom(seat, view.reply) : view.reply;
  const { needs } = reply;
  const scene = { kind: reply.kind, ...reply.state } as Draft;
  const isHis = !seat || seat.owns(view.reply);
  return (
    <div id="table" aria-disabled={isBusy}>
      <section class="panel">
        <div class="bar">
          <h2>{say(gameOf(reply) === "nwod" ? "turn" : "round", reply.round)}</h2>
          {!seat && <Button onPress={() => setSheet({})}>{say("reinforce")}</Button>}
        </div>
        <Board rows={reply.board} up={needs?.who} onPick={seat ? undefined : (name) => setSheet({ name })} />
        {!seat && <p class="soft">{say("tapAName")}</p>}
        <Positions reply={reply} />
        {!seat && <FreeRoll onSend={answer} />}
        {needs && !seat && <Chances saved={view.saved} />}
      </section>
      <section id="prompt" class="panel">
        <Log id="latest" lines={reply.story.slice(-LATEST_LINES)} fresh={view.told} />
        <div class="bar">
          <h2 aria-live="polite">{needs?.label ?? reply.ending ?? say("over")}</h2>
          {!seat && <Button label={say("undo")} disabled={!view.canUndo} onPress={() => void answer({ undo: 1 })}>↶</Button>}
          {!seat && <Button label={say("redo")} disabled={!view.canRedo} onPress={() => void answer({ redo: 1 })}>↷</Button>}
        </div>
        {refusal && <Problem problem={refusal} within={scene} />}
        <Warnings warnings={reply.warnings} within={scene} />
        {needs && isHis && <Prompt reply={reply} needs={needs} isPlayers={seat !== undefined} onAnswer={answer} />}
        {!needs && !seat && <Afterwards reply={reply} next={next} onSend={answer} />}
        {needs && needs.kind !== "dice" && !seat && <Advice key={view.saved} saved={view.saved} given={reply.advise} onAnswer={answer} />}
        {isBusy && <p id="working" class="bar last" role="status">{say("busy")} <Button onPress={cancel}>{say("cancel")}</Button></p>}
      </section>
      <section class="panel">
        <h2>{say("log")}</h2>
        <Log id="log" lines={reply.story} fresh={view.told} />
        <div class="buttons">{children}</div>
      </section>
      {sheet && <SheetDialog view={view} name={sheet.name} onSend={send} onClose={() => setSheet(undefined)} />}
    </div>
  );
}

/** It keeps its last line in view. */
function Log({ id, lines, fresh }: { id: string; lines: Line[]; fresh: number }): VNode {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => box.current?.scrollTo({ top: box.current.scrollHeight }), [lines.length, lines.at(-1)?.text]);
  return <div id={id} role="log" aria-label={say("log")} tabIndex={0} ref={box}><Story lines={lines} fresh={fresh} /></div>;
}

function Afterwards({ reply, next, onSend }: { reply: Reply; next?: Draft; onSend: Send }): VNode {
  return (
    <>
      <div class="buttons">
        {reply.out_of_rounds && <Button class="primary" onPress={() => void onSend("continue")}>{say("playOn")}</Button>}
        {next && <Button class={reply.out_of_rounds ? "" : "primary"} onPress={() => void onSend({ next } as unknown as Request)}>{say("nextFight")}</Button>}
      </div>
      {next && <p class="soft">{say("nextFightHint")}</p>}
      <Fold title={say("inNumbers")}><Ending {...reply} ending={undefined} /></Fold>
    </>
  );
}
