// The boxes that take dice notation: expressions to compare, and questions.
import type { InputHTMLAttributes, VNode } from "preact";
import { freeName, isTable, type Path, tablesIn } from "../../../tabletop/src/tables.js";
import { say } from "../words.js";
import { usePlace } from "./context.js";
import { Button, Fold, NameBox, TextBox } from "./controls.js";
import { measureName } from "./references.js";

type FormulaProps = Pick<InputHTMLAttributes, "placeholder" | "onKeyDown"> & { path: Path; title: string; onText?(text: string): void };

/** Under an error, it repeats the text with the place marked. */
export function Formula({ path, onText, ...more }: FormulaProps): VNode {
  const { value, type, error, problem } = usePlace(path);
  const signs = [...String(value ?? "").trimStart()];
  const [from, to] = (error && problem?.span) || [];
  const end = Math.max(to ?? 0, (from ?? 0) + 1);
  return (
    <div class="formula" data-path={path.join(".")}>
      <TextBox {...more} error={error} value={value} onText={onText ?? type} />
      {from !== undefined && <code>{signs.slice(0, from).join("")}<mark>{signs.slice(from, end).join("") || " "}</mark>{signs.slice(end).join("")}</code>}
    </div>
  );
}

export function OtherExpressions(): VNode {
  const { value, set } = usePlace(["compare"]);
  const others = tablesIn(value);
  return (
    <>
      {others.map((_, at) => (
        <div class="entry short">
          <Formula path={["compare", at, "expression"]} title={`${say("beside")} ${at + 1}`} />
          <Button once onPress={() => set(others.length > 1 ? others.toSpliced(at, 1) : undefined)}>{say("remove")}</Button>
        </div>
      ))}
      <Button disabled={others.length >= 5} onPress={() => set([...others, { expression: say("someDice") }])}>{say("addExpression")}</Button>
    </>
  );
}

export function Questions({ measures }: { measures: string[] }): VNode {
  const [{ value, set }, given] = [usePlace(["ask"]), usePlace(["given"])];
  const asked = Object.entries(isTable(value) ? value : {});
  const names = asked.map(([name]) => name);
  const usable = measures.filter((name) => !names.includes(name)).map((name) => name.replace(/^(\w+)(?:\.(.*))?$/s, (_, head: string, who?: string) => (who ? measureName(head, who) : `@${head}`)));
  const change = (next: typeof asked): void => set(next.length > 0 ? Object.fromEntries(next) : undefined);
  return (
    <Fold title={say("questions")} isWanted={asked.length > 0 || given.value !== undefined}>
      {asked.map(([name, text], at) => (
        <div class="entry short">
          <NameBox title={say("called")} value={name} onText={(next) => next && next !== name && change(asked.with(at, [freeName(next, names), text]))} />
          <Formula path={["ask", name]} title={say("question")} />
          <Button once onPress={() => change(asked.toSpliced(at, 1))}>{say("remove")}</Button>
        </div>
      ))}
      <Button onPress={() => change([...asked, [freeName(say("question"), names), `${usable[0] ?? 1} > 0`]])}>{say("add")}: {say("question")}</Button>
      <Formula path={["given"]} title={say("given")} onText={(text) => given.type(text || undefined)} />
      <p class="soft">{say("canUse")} <code>{usable.join(" ")}</code></p>
    </Fold>
  );
}
