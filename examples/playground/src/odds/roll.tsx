// The panel that rolls the scenario once.
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../form/controls.js";
import { useJob } from "../jobs.js";
import { inWords } from "../problems.js";
import { say } from "../words.js";
import { setSeed, work } from "../work.js";
import { Ending, Story } from "./story.js";

export function rollAfresh(): void {
  setSeed(String(crypto.getRandomValues(new Uint32Array(1))[0]));
}

/** What is above it must be settled before it scrolls into view. */
export function RollPanel({ isSettled }: { isSettled: boolean }): VNode {
  const { draft, seed } = work.value;
  const { result, problem, isBusy } = useJob(seed === undefined ? undefined : { verb: "roll", draft, seed });
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    // Someone who rolls with Enter is still typing, and should not lose sight of the box.
    if (result && !(document.activeElement instanceof HTMLInputElement)) panel.current?.scrollIntoView({ block: "nearest" });
  }, [result, isSettled]);
  return (
    <section id="roll-panel" class="panel" tabIndex={-1} aria-labelledby="roll-title" ref={panel}>
      <div class="bar">
        <h2 id="roll-title">{say("oneRoll")}</h2>
        <Button class="primary" onPress={rollAfresh}>{say("roll")}</Button>
      </div>
      <div id="story" aria-live="polite" aria-busy={isBusy}>
        {problem && <p class="error">{inWords(problem, draft)}</p>}
        {result && <><Story lines={result.story} /><Ending {...result} /></>}
      </div>
    </section>
  );
}
