// Builds a form from the schema, so that a new field in kostky needs no work here.
import { presets } from "kostky/slim";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { isTable, type Path, read, written } from "../../../tabletop/src/tables.js";
import { gameOf, isFight } from "../draft.js";
import { capital } from "../format.js";
import { reasonOf } from "../problems.js";
import { labelOf, say } from "../words.js";
import { NameField, ReferenceField, SideField } from "./characters.js";
import { usePlace } from "./context.js";
import { Button, CheckBox, Fold, Menu, type Option, TextBox, toNumber } from "./controls.js";
import { List } from "./list.js";
import { Pairs } from "./pairs.js";
import { isReference } from "./references.js";
import { RosterButtons } from "./roster.js";
import { blank, isCharacter, type Schema, type Shape, shapeOf } from "./schema.js";

export interface FieldProps {
  path: Path;
  title: string;
  shape: Shape;
  required: boolean;
}

/** For programs, or with a place of their own on the page. */
const ELSEWHERE = ["kind", "format", "$schema", "include", "play", "id", "data", "compare", "expression", "variant", "ask", "given"];
/** Shown even when the scenario leaves them out, since they are what people try first. */
const FAVOURITES = ["name", "armor", "hp", "weapon", "modifier"];
const FIGHTERS_FAVOURITES = ["name", "armor", "hp", "weapon", "side", "count", "tactic"];
const OF_RULES: Record<string, string[]> = {
  orders: ["when", "uses", "task", "heals", "spell", "willpower"],
  encounters: ["rest", "distance_m"],
  abilities: ["name", "when", "add", "heal", "harm"],
};
const NOT_IN_ORDERS = ["who", "spend", "spend_on", "distance_m", "after"];
const NUMBER = Symbol("number");
const TABLE = Symbol("table");

export function Fields({ table, path, showsAll = false }: { table: Schema; path: Path; showsAll?: boolean }): VNode {
  const { draft, value, problem } = usePlace(path);
  const isOrder = path.at(-2) === "orders";
  const isRequired = (key: string): boolean => key === "who" || (table.required?.includes(key) ?? false);
  const favourites = OF_RULES[String(path.at(-2))] ?? (isFight(draft) ? FIGHTERS_FAVOURITES : FAVOURITES);
  const all = Object.entries(table.properties ?? {})
    .filter(([key]) => !ELSEWHERE.includes(key) || (key === "kind" && path.length > 0))
    .filter(([key]) => !(isOrder && NOT_IN_ORDERS.includes(key)))
    .map(([key, schema]) => ({ key, shape: shapeOf(schema) }))
    // The name comes first, and then the small controls, so that they share rows.
    .sort((a, b) => rank(a) - rank(b));
  const isGiven = ({ key, shape }: (typeof all)[number]): boolean => ![undefined, JSON.stringify(shape.fallback)].includes(JSON.stringify(read(value, [key])));
  // Decided once, or a field would move away while it is being typed in.
  const [first] = useState(() => all.filter((field) => isRequired(field.key) || favourites.includes(field.key) || isGiven(field)).map(({ key }) => key));
  const rest = all.filter(({ key }) => !first.includes(key));
  const draw = ({ key, shape }: (typeof all)[number]): VNode => (
    <Field key={key} path={[...path, key]} title={capital(labelOf(draft.kind, key))} shape={shape} required={isRequired(key)} />
  );
  if (showsAll || first.length === 0 || rest.length <= 2) return <div class="fields">{all.map(draw)}</div>;
  return (
    <div class="fields">
      {all.filter(({ key }) => first.includes(key)).map(draw)}
      <Fold title={say("more")} isWanted={rest.some(({ key }) => `${problem?.path}.`.startsWith(`${[...path, key].join(".")}.`))}>
        <div class="fields">{rest.map(draw)}</div>
      </Fold>
    </div>
  );
}

function rank({ key, shape }: { key: string; shape: Shape }): number {
  if (key === "encounters") return 3;
  return key === "name" ? 0 : shape.choices.length === 0 && (shape.table || shape.items || shape.values) ? 2 : 1;
}

export function Field(props: FieldProps): VNode {
  const Control = controlFor(props, usePlace(props.path).draft);
  return <div class="place" data-path={props.path.join(".")}><Control {...props} /></div>;
}

function controlFor({ path, shape }: FieldProps, draft: object): (props: FieldProps) => VNode {
  if (shape.choices.length > 0) return Choice;
  if (shape.items) return shape.length ? Numbers : List;
  if (shape.table) return shape.nullable ? OptionalGroup : Group;
  if (shape.values) return Pairs;
  if (path.at(-3) === "abilities" && shape.scalar === "string") return path.at(-1) === "damage_type" ? DamageType : TextField;
  if (shape.scalar !== "string") return shape.scalar === "number" ? NumberField : YesOrNo;
  if (path.at(-1) === "name") return NameField;
  if (path.at(-1) === "side") return SideField;
  return isReference(path) && "fighters" in draft ? ReferenceField : TextField;
}

function TextField({ path, title }: FieldProps): VNode {
  const { value, type, error } = usePlace(path);
  return <TextBox title={title} error={error} value={value} onText={(text) => type(text || undefined)} />;
}

/** An ability is the same in every game, so its schema cannot list the types. */
function DamageType(props: FieldProps): VNode {
  const types = presets()[`${gameOf(usePlace([]).draft)}.damage_type`] ?? [];
  return <Choice {...props} shape={{ ...props.shape, choices: types.map(({ name }) => name), fallback: undefined }} />;
}

function NumberField({ path, title, shape, required }: FieldProps): VNode {
  const { value, type, error } = usePlace(path);
  // A phone's keypad for decimals may have no minus.
  const inputMode = shape.isAmount || (shape.minimum ?? -1) < 0 ? "text" : "decimal";
  const onText = (text: string): void => type(text === "" && !required ? undefined : toNumber(text));
  return <TextBox title={title} error={error} value={value} placeholder={String(shape.fallback ?? "")} inputMode={inputMode} onText={onText} />;
}

/** A list that is always as long, such as a position. */
function Numbers({ path, title, shape }: FieldProps): VNode {
  const { value, type, error, problem, hasErrorWithin } = usePlace(path);
  const numbers = (value ?? shape.fallback ?? Array<string>(shape.length ?? 0).fill("")) as unknown[];
  const change = (next: unknown[]): void => type(next.every((number) => number === "") ? undefined : next);
  return (
    <fieldset class="row">
      <legend>{title}</legend>
      {numbers.map((number, at) => (
        <input aria-label={`${title} ${at + 1}`} aria-invalid={hasErrorWithin} value={String(number)} onInput={(event) => change(numbers.with(at, toNumber(event.currentTarget.value)))} />
      ))}
      {hasErrorWithin && <p class="error">{error ?? (problem && reasonOf(problem))}</p>}
    </fieldset>
  );
}

function YesOrNo({ path, title, shape }: FieldProps): VNode {
  const { value, set, error } = usePlace(path);
  if (!shape.nullable) return <CheckBox title={title} error={error} value={value ?? shape.fallback} onChange={set} />;
  const answers = [{ text: "–", value: undefined }, { text: say("yes"), value: true }, { text: say("no"), value: false }];
  return <Menu title={title} error={error} options={answers} value={value} onChange={set} />;
}

function Group({ path, title, shape: { table = {} } }: FieldProps): VNode {
  const { error } = usePlace(path);
  return (
    <fieldset>
      <legend>{title}</legend>
      {error && <p class="error" tabIndex={-1} aria-invalid="true">{error}</p>}
      <Fields table={table} path={path} />
      {isCharacter(table) && <RosterButtons table={table} path={path} />}
    </fieldset>
  );
}

function OptionalGroup(props: FieldProps): VNode {
  const { value, set } = usePlace(props.path);
  return (
    <div class="wide">
      <Button once onPress={() => set(value ? undefined : blank(props.shape.table ?? {}))}>{say(value ? "remove" : "add")}: {props.title}</Button>
      {value !== undefined && <Group {...props} />}
    </div>
  );
}

/** A menu of presets, which may also offer a number or a table of one's own. */
function Choice(props: FieldProps): VNode {
  const { path, title, shape, required } = props;
  const { draft, value, set, error } = usePlace(path);
  // Only a player delays, when he is asked.
  const options: Option[] = shape.choices.filter((choice) => choice !== "delay").map((choice) => ({ text: labelOf(draft.kind, String(choice)), value: choice }));
  if (!required && shape.fallback === undefined) options.unshift({ text: "–", value: undefined });
  if (shape.scalar === "number") options.push({ text: say("aNumber"), value: NUMBER });
  if (shape.table) options.push({ text: say("custom"), value: TABLE });

  const current = value ?? shape.fallback;
  const isPreset = options.some((option) => option.value === current);
  const chosen = isTable(current) ? TABLE : shape.scalar === "number" && !isPreset ? NUMBER : current;
  // A weapon of one's own starts as the preset that it replaces.
  const own = shape.table?.properties?.based_on ? written({}, ["based_on"], current ?? shape.choices[0]) : {};
  const choose = (next: unknown): void => set(next === TABLE ? own : next === NUMBER ? 1 : next);
  return (
    <>
      <Menu title={title} error={typeof chosen === "symbol" ? undefined : error} options={options} value={chosen} onChange={choose} />
      {chosen === NUMBER && <NumberField {...props} title={say("rating")} required />}
      {chosen === TABLE && <Group {...props} />}
    </>
  );
}
