// Who is asked, and whose dice are thrown.
import { type ErrorData, play } from "kostky/slim";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { attempt } from "../attempt.js";
import { asScenario, type Draft, type Playable } from "../draft.js";
import { Button, CheckBox } from "../form/controls.js";
import { say } from "../words.js";
import { begin } from "./fight.js";

export function Start({ draft, onStart }: { draft: Draft; onStart(saved: string): void }): VNode {
  const [left, setLeft] = useState<string[]>([]);
  const [hasRealDice, setRealDice] = useState(false);
  const [problem, setProblem] = useState<ErrorData>();
  const sides = useMemo(() => [...new Set(attempt(() => play(asScenario<Playable>(draft), { dice: "mine", seed: 1 })).result?.reply.board.map(({ side }) => side))], [draft]);
  const played = sides.filter((side) => !left.includes(side));
  const start = (): void => {
    // With no list, a side that joins later is asked too.
    const { result, problem } = attempt(() => begin(draft, { control: played.length < sides.length ? played : undefined, dice: hasRealDice ? "mine" : undefined }));
    setProblem(problem);
    if (result) onStart(result.saved);
  };
  return (
    <div id="start">
      <fieldset class="buttons">
        <legend>{say("youPlay")}</legend>
        {sides.map((side) => <CheckBox title={side} value={played.includes(side)} onChange={(isOn) => setLeft(isOn ? left.filter((it) => it !== side) : [...left, side])} />)}
      </fieldset>
      <div class="buttons">
        <Button once class="primary" disabled={sides.length > 0 && played.length === 0} onPress={start}>{say("start")}</Button>
        <CheckBox title={say("realDice")} value={hasRealDice} onChange={setRealDice} />
      </div>
      {problem && <p class="error" role="alert">{problem.message}</p>}
    </div>
  );
}
