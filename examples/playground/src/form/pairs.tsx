// A table whose keys are one's own: counters and timers, each with its number.

import type { VNode } from "preact";
import { freeName, isTable, tablesIn } from "../../../tabletop/src/tables.js";
import { gameOf } from "../draft.js";
import { labelOf, say } from "../words.js";
import { usePlace } from "./context.js";
import { Button, Menu, NameBox, type Option } from "./controls.js";
import { Field, type FieldProps } from "./fields.js";
import { shapeOf } from "./schema.js";

export function Pairs({ path, title, shape }: FieldProps): VNode {
  const { draft, value, set, error } = usePlace(path);
  const pairs = Object.entries(isTable(value) ? value : {});
  const names = pairs.map(([name]) => name);
  const change = (next: typeof pairs): void => set(next.length > 0 ? Object.fromEntries(next) : undefined);
  // A rest gives back only what the party has.
  const counters = tablesIn(draft.fighters).flatMap((sheet) => Object.keys(sheet.counters ?? {}));
  const rests = path.at(-1) === "rest" ? [...new Set(["heals", gameOf(draft) === "k6" ? "casts" : "minutes", ...counters])] : undefined;
  const fresh = rests ? rests.find((name) => !names.includes(name)) : freeName(say(path.at(-1) === "timers" ? "someTimer" : "someCounter"), names);
  const offered = (own: string): Option[] => (rests ?? []).filter((it) => it === own || !names.includes(it)).map((it) => ({ text: labelOf(draft.kind, it), value: it }));
  return (
    <fieldset>
      <legend>{title}</legend>
      {error && <p class="error" tabIndex={-1} aria-invalid="true">{error}</p>}
      {pairs.map(([name, number], at) => (
        <div class="entry short">
          {rests && <Menu title={say("called")} options={offered(name)} value={name} onChange={(next) => change(pairs.with(at, [String(next), number]))} />}
          {!rests && <NameBox title={say("called")} value={name} onText={(next) => next && next !== name && change(pairs.with(at, [freeName(next, names), number]))} />}
          <Field path={[...path, name]} title={say("howMany")} shape={shapeOf(shape.values ?? {})} required />
          <Button once label={`${say("remove")}: ${name}`} onPress={() => change(pairs.toSpliced(at, 1))}>{say("remove")}</Button>
        </div>
      ))}
      <Button once label={`${say("add")}: ${title}`} disabled={!fresh} onPress={() => change([...pairs, [fresh ?? "", 1]])}>{say("add")}</Button>
    </fieldset>
  );
}
