// A table whose keys are one's own: counters and timers, each with its number.

import type { VNode } from "preact";
import { freeName, isTable } from "../../../tabletop/src/tables.js";
import { say } from "../words.js";
import { usePlace } from "./context.js";
import { Button, NameBox } from "./controls.js";
import { Field, type FieldProps } from "./fields.js";
import { shapeOf } from "./schema.js";

export function Pairs({ path, title, shape }: FieldProps): VNode {
  const { value, set, error } = usePlace(path);
  const pairs = Object.entries(isTable(value) ? value : {});
  const names = pairs.map(([name]) => name);
  const change = (next: typeof pairs): void => set(next.length > 0 ? Object.fromEntries(next) : undefined);
  return (
    <fieldset>
      <legend>{title}</legend>
      {error && <p class="error" tabIndex={-1} aria-invalid="true">{error}</p>}
      {pairs.map(([name, number], at) => (
        <div class="entry short">
          <NameBox title={say("called")} value={name} onText={(next) => next && next !== name && change(pairs.with(at, [freeName(next, names), number]))} />
          <Field path={[...path, name]} title={say("howMany")} shape={shapeOf(shape.values ?? {})} required />
          <Button once label={`${say("remove")}: ${name}`} onPress={() => change(pairs.toSpliced(at, 1))}>{say("remove")}</Button>
        </div>
      ))}
      <Button once label={`${say("add")}: ${title}`} onPress={() => change([...pairs, [freeName(say(path.at(-1) === "timers" ? "someTimer" : "someCounter"), names), 1]])}>{say("add")}</Button>
    </fieldset>
  );
}
