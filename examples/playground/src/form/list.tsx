// A list of entries that can be added, copied, moved and removed.
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { freeName, isTable, read, written } from "../../../tabletop/src/tables.js";
import type { Draft } from "../draft.js";
import { say } from "../words.js";
import { FormContext, usePlace } from "./context.js";
import { Button } from "./controls.js";
import { Field, type FieldProps } from "./fields.js";
import { namesIn, withoutEntry } from "./references.js";
import { RosterMenu } from "./roster.js";
import { blank, isCharacter, shapeOf } from "./schema.js";

/** Holds the place of what was removed, so that the page does not jump. */
interface Gap {
  at: number;
  title: string;
  height: number;
  before: Draft;
  after: Draft;
}

export function List({ path, title, shape, required }: FieldProps): VNode {
  const place = usePlace(path);
  const { draft, onChange, error } = place;
  const entries = [place.value ?? shape.fallback ?? []].flat() as unknown[];
  const item = shapeOf(shape.items ?? {});
  const [box, keys] = [useRef<HTMLFieldSetElement>(null), useRef<symbol[]>([])];
  const [gap, setGap] = useState<Gap>();
  if (keys.current.length !== entries.length) keys.current = entries.map(() => Symbol());
  // An entry of a default list cannot be edited before the whole list is in the scenario.
  const whole = written(draft, path, entries);

  const titleOf = (at: number): string => String(read(entries, [at, "name"]) || say("entry", at + 1));
  const insert = (at: number, entry: unknown): void => {
    const isNamed = isTable(entry) && item.table?.properties?.name && path.at(-1) !== "abilities";
    const named = isNamed ? { ...entry, name: freeName(String(entry.name || say("newcomer")), namesIn(draft)), id: undefined } : entry;
    keys.current = keys.current.toSpliced(at, 0, Symbol());
    setGap(undefined);
    place.set(entries.toSpliced(at, 0, named));
  };
  const swap = (at: number): void => {
    const swapped = <T,>(list: T[]): T[] => list.toSpliced(at, 2, ...list.slice(at, at + 2).reverse());
    keys.current = swapped(keys.current);
    place.set(swapped(entries));
  };
  const remove = (at: number): void => {
    const left = withoutEntry(whole, path, at);
    const after = entries.length === 1 && !required && shape.nullable ? written(left, path, undefined) : left;
    const height = box.current?.querySelectorAll<HTMLElement>(":scope > .entry")[at]?.offsetHeight ?? 0;
    keys.current = keys.current.toSpliced(at, 1);
    setGap({ at, title: titleOf(at), height, before: draft, after });
    onChange(after);
  };

  const rows = entries.map((entry, at) => (
    <div class={item.table && item.choices.length === 0 ? "entry" : "entry short"} key={keys.current[at]}>
      <Field path={[...path, at]} title={titleOf(at)} shape={item} required />
      <div class="buttons">
        <Button once label={`${say("up")}: ${titleOf(at)}`} disabled={at === 0} onPress={() => swap(at - 1)}>↑</Button>
        <Button once label={`${say("down")}: ${titleOf(at)}`} disabled={at === entries.length - 1} onPress={() => swap(at)}>↓</Button>
        {isCharacter(item.table) && <Button once label={`${say("duplicate")}: ${titleOf(at)}`} onPress={() => insert(at + 1, entry)}>{say("duplicate")}</Button>}
        <Button once label={`${say("remove")}: ${titleOf(at)}`} onPress={() => remove(at)}>{say("remove")}</Button>
      </div>
    </div>
  ));
  const left = gap && (
    <div class="gap" key="gap" style={{ height: gap.height }}>
      {say("removed", gap.title)} {JSON.stringify(gap.after) === JSON.stringify(draft) && <Button once onPress={() => (setGap(undefined), onChange(gap.before))}>{say("undo")}</Button>}
    </div>
  );
  return (
    <fieldset ref={box}>
      <legend>{title}</legend>
      {error && <p class="error" tabIndex={-1} aria-invalid="true">{error}</p>}
      <FormContext.Provider value={{ ...place, draft: whole }}>{left ? rows.toSpliced(gap.at, 0, left) : rows}</FormContext.Provider>
      <div class="buttons">
        <Button once label={`${say("add")}: ${title}`} onPress={() => insert(entries.length, blank(shape.items ?? {}))}>{say("add")}</Button>
        {item.table && isCharacter(item.table) && <RosterMenu table={item.table} onPick={(sheet) => insert(entries.length, { ...(blank(shape.items ?? {}) as object), ...sheet })} />}
      </div>
    </fieldset>
  );
}
