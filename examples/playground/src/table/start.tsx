// Who is asked, and whose dice are thrown.
import type { ErrorData } from "kostky/slim";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { tablesIn } from "../../../tabletop/src/tables.js";
import { attempt } from "../attempt.js";
import type { Draft } from "../draft.js";
import { Button, CheckBox } from "../form/controls.js";
import { sideOf } from "../form/references.js";
import { say } from "../words.js";
import { begin } from "./fight.js";

export function Start({ draft, onStart }: { draft: Draft; onStart(saved: string): void }): VNode {
  const [left, setLeft] = useState<string[]>([]);
  const [hasRealDice, setRealDice] = useState(false);
  const [problem, setProblem] = useState<ErrorData>();
  const sides = [...new Set(tablesIn(draft.fighters).map(sideOf))];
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
        <Button once class="primary" disabled={played.length === 0} onPress={start}>{say("start")}</Button>
        <CheckBox title={say("realDice")} value={hasRealDice} onChange={setRealDice} />
      </div>
      {problem && <p class="error" role="alert">{problem.message}</p>}
    </div>
  );
}
