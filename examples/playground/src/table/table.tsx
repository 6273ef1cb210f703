// A fight in progress. It keeps nothing itself, so the playground and the Owlbear extension both use it.
import type { ErrorData, Request } from "kostky/slim";
import type { ComponentChildren, VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { attempt } from "../attempt.js";
import { gameOf } from "../draft.js";
import { Button } from "../form/controls.js";
import { Ending, Story } from "../odds/story.js";
import { language, say } from "../words.js";
import { Board, Positions } from "./board.js";
import { look, requestsIn, send, type Step } from "./fight.js";
import { Advice, Chances } from "./forecast.js";
import { Prompt } from "./prompt.js";
import { SheetDialog } from "./sheet.js";

/** Gives what Kostky has against the request, if it is refused. */
export type Send = (request: Request | string) => ErrorData | undefined;

export function Table({ saved, onChange, children }: { saved: string; onChange(saved: string): void; children?: ComponentChildren }): VNode {
  const { result: reply, problem } = useMemo(() => attempt(() => look(saved)), [saved, language.value]);
  const [step, setStep] = useState<Step>();
  const [refusal, setRefusal] = useState<ErrorData>();
  /** Whose sheet is open; nobody's, for a newcomer. */
  const [sheet, setSheet] = useState<{ name?: string }>();
  const log = useRef<HTMLDivElement>(null);
  useEffect(() => log.current?.scrollTo({ top: log.current.scrollHeight }), [saved]);
  if (!reply) return <section class="panel"><p class="error" role="alert">{problem?.message}</p><div class="buttons">{children}</div></section>;

  const request: Send = (asked) => {
    const { result, problem } = attempt(() => send(saved, asked));
    setRefusal(undefined);
    if (result) setStep(result);
    if (result) onChange(result.saved);
    return problem;
  };
  const answer: Send = (asked) => {
    const problem = request(asked);
    setRefusal(problem);
    return problem;
  };
  const { needs } = reply;
  const last = step?.saved === saved ? step : undefined;
  return (
    <div id="table">
      <section class="panel">
        <div class="bar">
          <h2>{say(gameOf(reply) === "nwod" ? "turn" : "round", reply.round)}</h2>
          <Button disabled={requestsIn(saved) === 0} onPress={() => answer({ undo: 1 })}>{say("undo")}</Button>
          <Button onPress={() => setSheet({})}>{say("reinforce")}</Button>
        </div>
        <Board rows={reply.board} up={needs?.who} onPick={(name) => setSheet({ name })} />
        <Positions reply={reply} />
        {needs && <Chances saved={saved} />}
      </section>
      <section id="prompt" class="panel">
        <h2 aria-live="polite">{needs?.label ?? say("over")}</h2>
        {needs ? <Prompt needs={needs} kind={reply.kind} onAnswer={answer} /> : <Ending {...reply} />}
        {refusal && <p class="error" role="alert">{refusal.message}</p>}
        {last?.warnings.map((message) => <p class="warning" role="status">{message}</p>)}
        {needs && needs.kind !== "dice" && <Advice key={saved} saved={saved} onAnswer={answer} />}
      </section>
      <section class="panel">
        <h2>{say("log")}</h2>
        <div id="log" role="log" tabIndex={0} ref={log}><Story lines={reply.story} fresh={last?.told} /></div>
        <div class="buttons">{children}</div>
      </section>
      {sheet && <SheetDialog reply={reply} name={sheet.name} onSend={request} onClose={() => setSheet(undefined)} />}
    </div>
  );
}
