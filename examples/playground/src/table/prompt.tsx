// What the fight waits for: a choice, or real dice.
import type { Need, Reply } from "kostky/slim";
import type { InputHTMLAttributes, VNode } from "preact";
import { useState } from "preact/hooks";
import { gameOf } from "../draft.js";
import { Button, Fold, TextBox } from "../form/controls.js";
import { say } from "../words.js";
import type { Send } from "./use-fight.js";

const FIRST_OPTIONS = 6;
const MOST_BUTTONS = 12;

type Asked<Kind> = Extract<Need, { kind: Kind }>;

/** A player gets no box for words, since those can change anything. */
export function Prompt({ reply, needs, isPlayers, onAnswer }: { reply: Reply; needs: Need; isPlayers: boolean; onAnswer: Send }): VNode {
  const isK6 = gameOf(reply) === "k6";
  const box = needs.kind === "dice" ? { title: say("faces"), inputMode: "numeric" } : { title: say("inWords"), placeholder: say(isK6 ? "k6WordsHint" : "wordsHint") };
  return (
    <>
      {needs.kind === "dice" ? <Dice key={`${reply.story.length} ${needs.label}`} needs={needs} onAnswer={onAnswer} /> : <Options needs={needs} onAnswer={onAnswer} />}
      {needs.kind === "choice" && isK6 && !isPlayers && <div><Button id="by-tactics" onPress={() => void onAnswer({ byTactics: true })}>{say("byTactics")}</Button></div>}
      {needs.kind === "choice" && !isK6 && <Delay reply={reply} who={needs.who} onAnswer={onAnswer} />}
      {!isPlayers && <Line key="line" {...box} onAnswer={onAnswer} />}
    </>
  );
}

function upTo(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, at) => first + at);
}

/** One tap for a pool's successes, or else one for each die. */
function Dice({ needs: { count, sides, counts }, onAnswer }: { needs: Asked<"dice">; onAnswer: Send }): VNode {
  const [faces, setFaces] = useState<number[]>([]);
  const add = (face: number): void => {
    if (faces.length + 1 < count) setFaces([...faces, face]);
    else void onAnswer({ faces: [...faces, face] });
  };
  const successes = upTo(0, Math.min(count + (sides === 10 ? 2 : 0), MOST_BUTTONS - 1));
  return (
    <>
      <p class="soft">{counts ? say("successes") : `${say("tapFaces")} ${faces.join(" ")}`}</p>
      <div id="dice">
        {counts && successes.map((number) => <Button onPress={() => void onAnswer({ successes: number })}>{number}</Button>)}
        {!counts && sides <= MOST_BUTTONS && upTo(1, sides).map((face) => <Button onPress={() => add(face)}>{face}</Button>)}
      </div>
      <div class="buttons">
        <Button onPress={() => void onAnswer({ throw: true })}>{say("throwForMe")}</Button>
        {faces.length > 0 && <Button onPress={() => setFaces(faces.slice(0, -1))}>{say("unTap")}</Button>}
      </div>
    </>
  );
}

/** The first is what his tactic would do. */
function Options({ needs, onAnswer }: { needs: Asked<"choice" | "spend">; onAnswer: Send }): VNode {
  const options = needs.options.map((option, at) => <Button class={at === 0 ? "primary" : ""} onPress={() => void onAnswer({ choose: option })}>{option.label}</Button>);
  const declared = needs.kind === "choice" ? needs.declared : [];
  return (
    <>
      <div id="options" class="buttons">{options.slice(0, FIRST_OPTIONS)}</div>
      {options.length > FIRST_OPTIONS && <Fold key={needs.label} title={say("moreOptions")}><div class="buttons">{options.slice(FIRST_OPTIONS)}</div></Fold>}
      {declared.length > 0 && <p class="soft last">{say("declared")}: {declared.map(({ who, label }) => `${who} → ${label}`).join("; ")}</p>}
    </>
  );
}

/** The board is in order of initiative. */
function Delay({ reply: { board }, who, onAnswer }: { reply: Reply; who: string; onAnswer: Send }): VNode | null {
  const later = board.slice(board.findIndex(({ name }) => name === who) + 1).filter(({ is_out }) => !is_out);
  if (later.length === 0) return null;
  return (
    <Fold key={who} title={say("delay")}>
      <div class="buttons">{later.map(({ name }) => <Button label={`${say("delay")} ${name}`} onPress={() => void onAnswer({ choose: { action: "delay", after: name } })}>{name}</Button>)}</div>
    </Fold>
  );
}

type LineProps = Pick<InputHTMLAttributes, "placeholder" | "inputMode"> & { title: string; onAnswer: Send };

/** A line as at `kostky play`. It is one box for every question, so it keeps the focus, and a refused line stays to be mended. */
function Line({ onAnswer, ...box }: LineProps): VNode {
  const [line, setLine] = useState("");
  // At the prompt an empty line leaves it to the machine. Here it is the second tap of two.
  const submit = async (): Promise<unknown> => line.trim() && ((await onAnswer(line)) ?? setLine((now) => now.replace(line, "")));
  return (
    <form class="entry short last" onSubmit={(event) => (event.preventDefault(), void submit())}>
      <TextBox {...box} value={line} onText={setLine} />
      <button disabled={!line.trim()}>{say("send")}</button>
    </form>
  );
}
