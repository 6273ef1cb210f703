// The fields that name a character or a side. They are menus where they can be, so that a slip names nobody new.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { freeName, read, type Table, tablesIn } from "../../../tabletop/src/tables.js";
import { say } from "../words.js";
import { usePlace } from "./context.js";
import { Menu, NameBox, type Option } from "./controls.js";
import type { FieldProps } from "./fields.js";
import { everybodyIn, namesBeside, namesOf, renamed, sideOf } from "./references.js";

const NEW = Symbol("new");

function asOptions(names: string[]): Option[] {
  return [...new Set(names)].map((name) => ({ text: name, value: name }));
}

export function NameField({ path, title }: FieldProps): VNode {
  const { draft, value, onChange, error } = usePlace(path);
  const rename = (name: string): void => {
    const isInList = typeof path.at(-2) === "number";
    if (name !== (value ?? "") && (name || !isInList)) onChange(renamed(draft, path.slice(0, -1), name && freeName(name, namesBeside(draft, path.slice(0, -2)))));
  };
  return <NameBox title={title} error={error} value={value} onText={rename} />;
}

export function SideField({ path, title }: FieldProps): VNode {
  const { draft, value, set, error } = usePlace(path);
  const [isNew, setNew] = useState(false);
  const own = read(draft, path.slice(0, -1)) as Table;
  const sides = tablesIn(read(draft, path.slice(0, -2))).filter((fighter) => fighter !== own || value).map(sideOf);
  const options = [{ text: say("ownSide"), value: undefined }, ...asOptions(sides), { text: say("newSide"), value: NEW }];
  const choose = (side: unknown): void => (setNew(side === NEW), side === NEW ? undefined : set(side));
  return (
    <>
      <Menu title={title} error={error} options={options} value={isNew ? NEW : value || undefined} onChange={choose} />
      {isNew && <NameBox title={say("sideName")} value="" onText={(side) => choose(side || undefined)} />}
    </>
  );
}

export function ReferenceField({ path, title, required }: FieldProps): VNode {
  const { draft, value, set, error } = usePlace(path);
  const names = (path.at(-1) === "item" ? tablesIn(draft.items) : everybodyIn(draft)).flatMap(namesOf);
  const options = [...(required ? [] : [{ text: "–", value: undefined }]), ...asOptions(names)];
  return <Menu title={title} error={error} options={options} value={value || undefined} onChange={set} />;
}
