// A list of entries that can be added, copied, moved and removed.
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { freeName, isTable, read, type Table, tablesIn, written } from "../../../tabletop/src/tables.js";
import type { Draft } from "../draft.js";
import { labelOf, say } from "../words.js";
import { FormContext, usePlace } from "./context.js";
import { Button, Fold } from "./controls.js";
import { Field, type FieldProps } from "./fields.js";
import { namesBeside, withoutEntry } from "./references.js";
import { RosterMenu } from "./roster.js";
import { blank, isCharacter, shapeOf } from "./schema.js";

/** A place in the list as it is drawn. One that has been removed stays as a gap, so that nothing moves under the pointer. */
interface Slot {
  isNew?: boolean;
  gap?: { title: string; height: number; before: Draft; after: Draft };
}

/** A fighter or an encounter in one line. */
function lineOf(kind: Draft["kind"], { name, count, side, weapon, hp, fighters }: Table): string {
  const arms = read(weapon, ["based_on"]) ?? weapon;
  const details = [side, typeof arms === "string" && labelOf(kind, arms), hp && `${labelOf(kind, "hp")} ${hp}`];
  const enemies = tablesIn(fighters).map((it) => lineOf(kind, { name: it.name, count: it.count }));
  return [count ? `${name} ×${count}` : name, ...details, ...enemies].filter(Boolean).join(" · ");
}

export function List({ path, title, shape, required }: FieldProps): VNode {
  const place = usePlace(path);
  const { draft, onChange, error, problem } = place;
  const entries = [place.value ?? shape.fallback ?? []].flat() as unknown[];
  const item = shapeOf(shape.items ?? {});
  const [box, slots] = [useRef<HTMLFieldSetElement>(null), useRef<Slot[]>([])];
  const filled = (): Slot[] => slots.current.filter(({ gap }) => !gap);
  if (filled().length !== entries.length) slots.current = entries.map(() => ({}));
  // An entry of a default list cannot be edited before the whole list is in the scenario.
  const whole = written(draft, path, entries);

  const titleOf = (at: number): string => String(read(entries, [at, "name"]) || say("entry", at + 1));
  const insert = (at: number, entry: unknown, isNew = false): void => {
    const isNamed = isTable(entry) && item.table?.properties?.name && path.at(-1) !== "abilities";
    const named = isNamed ? { ...entry, name: freeName(String(entry.name || say("newcomer")), namesBeside(draft, path)), id: undefined } : entry;
    slots.current = filled().toSpliced(at, 0, { isNew });
    place.set(entries.toSpliced(at, 0, named));
  };
  const swap = (at: number): void => {
    const swapped = <T,>(list: T[]): T[] => list.toSpliced(at, 2, ...list.slice(at, at + 2).reverse());
    slots.current = swapped(filled());
    place.set(swapped(entries));
  };
  const remove = (slot: Slot, at: number): void => {
    const left = withoutEntry(whole, path, at);
    const after = entries.length === 1 && !required && shape.nullable ? written(left, path, undefined) : left;
    const height = box.current?.querySelectorAll<HTMLElement>(":scope > .entry")[at]?.offsetHeight ?? 0;
    slot.gap = { title: titleOf(at), height, before: draft, after };
    onChange(after);
  };

  const row = (slot: Slot): VNode => {
    const [{ gap }, at] = [slot, filled().indexOf(slot)];
    if (gap) {
      const bringBack = (): void => ((slot.gap = undefined), onChange(gap.before));
      return <div class="gap" key={slot} style={{ height: gap.height }}>{JSON.stringify(gap.after) === JSON.stringify(draft) && <Button once onPress={bringBack}>{say("undo")}</Button>} {say("removed", gap.title)}</div>;
    }
    const [entry, own] = [entries[at], [...path, at]];
    const field = <Field path={own} title={titleOf(at)} shape={item} required />;
    const moves = [
      <Button once label={`${say("up")}: ${titleOf(at)}`} disabled={at === 0} onPress={() => swap(at - 1)}>↑</Button>,
      <Button once label={`${say("down")}: ${titleOf(at)}`} disabled={at === entries.length - 1} onPress={() => swap(at)}>↓</Button>,
      isCharacter(item.table) && <Button once label={`${say("duplicate")}: ${titleOf(at)}`} onPress={() => insert(at + 1, entry)}>{say("duplicate")}</Button>,
    ];
    const removal = <Button once label={`${say("remove")}: ${titleOf(at)}`} onPress={() => remove(slot, at)}>✕</Button>;
    if (isTable(entry) && (isCharacter(item.table) || path.at(-1) === "encounters")) {
      return (
        <div class="entry folded" key={slot} data-entry={own.join(".")}>
          <Fold title={lineOf(draft.kind, entry) || titleOf(at)} isOpenAtFirst={slot.isNew} isWanted={`${problem?.path}.`.startsWith(`${own.join(".")}.`)}>{field}<div class="buttons">{moves}</div></Fold>
          {removal}
        </div>
      );
    }
    return <div class={item.table && item.choices.length === 0 ? "entry" : "entry short"} key={slot}>{field}<div class="buttons">{moves}{removal}</div></div>;
  };
  return (
    <fieldset ref={box}>
      <legend>{title}</legend>
      {error && <p class="error" tabIndex={-1} aria-invalid="true">{error}</p>}
      <FormContext.Provider value={{ ...place, draft: whole }}>{slots.current.map(row)}</FormContext.Provider>
      <div class="buttons">
        <Button once label={`${say("add")}: ${title}`} onPress={() => insert(entries.length, blank(shape.items ?? {}), true)}>{say("add")}</Button>
        {item.table && isCharacter(item.table) && <RosterMenu table={item.table} among={tablesIn(entries)} onPick={(sheet) => insert(entries.length, { ...(blank(shape.items ?? {}) as object), ...sheet })} />}
      </div>
    </fieldset>
  );
}
