// The chance to win from here, and advice on request.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../form/controls.js";
import { decimal, percent } from "../format.js";
import { useJob } from "../jobs.js";
import { ChanceRow } from "../odds/charts.js";
import { say } from "../words.js";
import type { Send } from "./table.js";

const MOST_OPTIONS = 6;

export function Chances({ saved }: { saved: string }): VNode {
  const { result, problem, isBusy } = useJob({ verb: "chances", saved }, 150);
  const measures = Object.values(result?.measures ?? {});
  return (
    <div id="chances" aria-busy={isBusy}>
      <h3>{say("chanceToWin")}</h3>
      {problem && <p class="error">{problem.message}</p>}
      <table class="chances"><tbody>{measures.map((measure) => <ChanceRow title={measure.label} series={[{ name: "", measure }]} />)}</tbody></table>
      <p class="soft">{!result ? say("busy") : result.trials ? say("simulated", decimal(result.trials)) : say("exact")}</p>
    </div>
  );
}

export function Advice({ saved, onAnswer }: { saved: string; onAnswer: Send }): VNode {
  const [isAsked, setAsked] = useState(false);
  const { result, problem, isBusy } = useJob(isAsked ? { verb: "advise", saved } : undefined);
  return (
    <div id="advice" class="last" aria-live="polite">
      {!result && <Button disabled={isBusy} onPress={() => setAsked(true)}>{say(isBusy ? "busy" : "advise")}</Button>}
      {problem && <p class="error">{problem.message}</p>}
      {result && <p class="soft">{say(result.method === "exact" ? "bestPlay" : "triedOut")}</p>}
      {result && result.plan.length > 1 && <ul>{result.plan.map(({ who, option }) => <li>{who}: {option.label}</li>)}</ul>}
      <div class="buttons">
        {result?.options.slice(0, MOST_OPTIONS).map((option) => (
          <Button once class={option.may_be_best ? "best" : ""} onPress={() => onAnswer({ choose: option })}>{option.label}: {percent(option.value)}</Button>
        ))}
      </div>
    </div>
  );
}
