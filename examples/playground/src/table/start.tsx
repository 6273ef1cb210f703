// Who is asked, and whose dice are thrown.
import type { ErrorData } from "kostky/slim";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Draft } from "../draft.js";
import { Button, CheckBox } from "../form/controls.js";
import { useHelper } from "../jobs.js";
import { Problem } from "../problems.js";
import { say, sideName } from "../words.js";
import type { Openings } from "./fight.js";

export function Start({ draft, openings, onStart }: { draft: Draft; openings?: Openings; onStart(saved: string): void }): VNode {
  const [left, setLeft] = useState<string[]>([]);
  const [hasRealDice, setRealDice] = useState(false);
  const [problem, setProblem] = useState<ErrorData>();
  const [helper, [isBusy, setBusy]] = [useHelper(), useState(false)];
  const sides = [...new Set(openings?.board.map(({ side }) => side))];
  const played = sides.filter((side) => !left.includes(side));
  const start = async (): Promise<void> => {
    setBusy(true);
    // With no list, a side that joins later is asked too.
    const options = { control: played.length < sides.length ? played : undefined, dice: hasRealDice ? ("mine" as const) : undefined };
    const { result, problem } = await helper.run({ verb: "move", from: draft, options });
    setBusy(false);
    setProblem(problem);
    if (result) onStart(result.saved);
  };
  return (
    <div id="start">
      <fieldset class="buttons">
        <legend>{say("youPlay")}</legend>
        {sides.map((side) => <CheckBox title={sideName(side)} value={played.includes(side)} onChange={(isOn) => setLeft(isOn ? left.filter((it) => it !== side) : [...left, side])} />)}
      </fieldset>
      <div class="buttons">
        <Button class="primary" disabled={isBusy || (sides.length > 0 && played.length === 0)} onPress={() => void start()}>{say("start")}</Button>
        <CheckBox title={say("realDice")} value={hasRealDice} onChange={setRealDice} />
        {isBusy && <Button onPress={() => helper.cancel()}>{say("cancel")}</Button>}
      </div>
      {problem && <Problem problem={problem} within={draft} />}
    </div>
  );
}
