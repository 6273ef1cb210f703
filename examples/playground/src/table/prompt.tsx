// What the fight waits for: a choice, or real dice.
import type { Need, PlayKind } from "kostky/slim";
import type { InputHTMLAttributes, VNode } from "preact";
import { useState } from "preact/hooks";
import { Button, Fold, TextBox } from "../form/controls.js";
import { say } from "../words.js";
import type { Send } from "./table.js";

const FIRST_OPTIONS = 9;
const MOST_SUCCESS_BUTTONS = 10;

export function Prompt({ needs, kind, onAnswer }: { needs: Need; kind: PlayKind; onAnswer: Send }): VNode {
  if (needs.kind === "dice") {
    const successes = Array.from({ length: Math.min(needs.count, MOST_SUCCESS_BUTTONS) + 1 }, (_, count) => count);
    return (
      <>
        <Line title={say("faces")} inputMode="numeric" onAnswer={onAnswer} />
        {needs.counts && <p class="soft">{say("orSuccesses")}</p>}
        <div class="buttons">
          {needs.counts && successes.map((count) => <Button once onPress={() => onAnswer({ successes: count })}>{count}</Button>)}
          <Button onPress={() => onAnswer({ throw: true })}>{say("throwForMe")}</Button>
        </div>
      </>
    );
  }
  // The first is what his tactic would do.
  const options = needs.options.map(({ label }, at) => <Button once class={at === 0 ? "primary" : ""} onPress={() => onAnswer({ choose: at })}>{label}</Button>);
  const declared = needs.kind === "choice" ? needs.declared : [];
  return (
    <>
      <Line title={say("inWords")} placeholder={say(kind.startsWith("k6.") ? "k6WordsHint" : "wordsHint")} onAnswer={onAnswer} isLast />
      {declared.length > 0 && <p class="soft">{say("declared")}: {declared.map(({ who, label }) => `${who} → ${label}`).join("; ")}</p>}
      <div id="options" class="buttons">{options.slice(0, FIRST_OPTIONS)}</div>
      {options.length > FIRST_OPTIONS && <Fold title={say("moreOptions")}><div class="buttons">{options.slice(FIRST_OPTIONS)}</div></Fold>}
    </>
  );
}

type LineProps = Pick<InputHTMLAttributes, "placeholder" | "inputMode"> & { title: string; onAnswer: Send; isLast?: boolean };

/** A line as at `kostky play`. It is one box for every question, so it keeps the focus, and a refused line stays to be mended. */
function Line({ onAnswer, isLast, ...box }: LineProps): VNode {
  const [line, setLine] = useState("");
  return (
    <form class={isLast ? "entry short last" : "entry short"} onSubmit={(event) => (event.preventDefault(), onAnswer(line) || setLine(""))}>
      <TextBox {...box} value={line} onText={setLine} />
      <button>{say("send")}</button>
    </form>
  );
}
