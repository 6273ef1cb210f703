// The chance to win from here, and advice on request.
import type { Reply } from "kostky/slim";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../form/controls.js";
import { decimal, percent } from "../format.js";
import { useJob } from "../jobs.js";
import { ChanceRow } from "../odds/charts.js";
import { Problem } from "../problems.js";
import { say } from "../words.js";
import type { Send } from "./use-fight.js";

const MOST_OPTIONS = 6;

export function Chances({ saved }: { saved: string }): VNode {
  const { result, problem, isBusy } = useJob({ verb: "chances", saved }, 150);
  const measures = Object.values(result?.measures ?? {});
  return (
    <div id="chances" aria-busy={isBusy}>
      <h3>{say("chanceToWin")}</h3>
      {problem && <Problem problem={problem} />}
      <table class="chances"><tbody>{measures.map((measure) => <ChanceRow title={measure.label} series={[{ name: "", measure }]} />)}</tbody></table>
      <p class="soft">{!result ? say("busy") : result.trials ? say("simulated", decimal(result.trials)) : say("exact")}</p>
    </div>
  );
}

/** What is `given` was asked for in words. */
export function Advice({ saved, given, onAnswer }: { saved: string; given?: Reply["advise"]; onAnswer: Send }): VNode {
  const [isAsked, setAsked] = useState(false);
  const { result = given, problem, isBusy } = useJob(isAsked ? { verb: "advise", saved } : undefined);
  return (
    <div id="advice" class="last" aria-live="polite">
      {!result && <p class="bar">{isBusy && say("busy")} <Button onPress={() => setAsked(!isAsked)}>{say(isAsked ? "cancel" : "advise")}</Button></p>}
      {problem && <Problem problem={problem} />}
      {result && <p class="soft">{say(result.method === "exact" ? "bestPlay" : "triedOut")}</p>}
      {result && result.plan.length > 1 && <ul>{result.plan.map(({ who, option }) => <li>{who}: {option.label}</li>)}</ul>}
      <div class="buttons">
        {result?.options.slice(0, MOST_OPTIONS).map((option) => (
          <Button class={option.may_be_best ? "best" : ""} onPress={() => void onAnswer({ choose: option })}>{option.label}: {percent(option.value)}</Button>
        ))}
      </div>
    </div>
  );
}
