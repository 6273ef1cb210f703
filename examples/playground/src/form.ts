// Builds a form from the schema, so that a new field in kostky needs no work here.
import { checkBox, menu, numberBox, type Option, textBox } from "./controls.js";
import { button, el } from "./dom.js";
import { type Draft, isTable, type Path, read, write } from "./draft.js";
import { capital } from "./format.js";
import { labelOf } from "./labels.js";
import { followRename } from "./rename.js";
import { blank, type Schema, schemaOf, type Shape, shapeOf } from "./schema.js";
import { say } from "./words.js";

interface Form {
  draft: Draft;
  set(path: Path, value: unknown): void;
}

interface Field {
  path: Path;
  title: string;
  shape: Shape;
  required: boolean;
}

const NOT_FOR_PEOPLE = ["kind", "format", "compare", "$schema", "expression"];
/** Shown even when the scenario leaves them out, since they are what people try first. */
const FAVOURITES = ["name", "armor", "hp", "weapon", "modifier"];
const NUMBER = Symbol("number");
const TABLE = Symbol("table");

/** A form that edits `draft` in place. Each field has its path in `data-path`. */
export function buildForm(draft: Draft, onChange: () => void): HTMLElement {
  const set = (path: Path, value: unknown): void => {
    write(draft, path, value);
    onChange();
  };
  const form = fieldsOf({ draft, set }, schemaOf(draft.kind) ?? {}, []);
  // Only once the name is finished, since a half-typed one may be somebody else's.
  form.addEventListener("change", ({ target: box }) => {
    if (!(box instanceof HTMLInputElement) || !box.closest(".field")?.matches("[data-path$='.name']") || !box.value) return;
    const paths = followRename(draft, box.defaultValue, box.value);
    box.defaultValue = box.value;
    for (const path of paths) {
      for (const other of form.querySelectorAll<HTMLInputElement>(`[data-path="${path.join(".")}"] input`)) other.value = box.value;
    }
    if (paths.length > 0) onChange();
  });
  return form;
}

function fieldsOf(form: Form, table: Schema, path: Path): HTMLElement {
  const main: HTMLElement[] = [];
  const rest: HTMLElement[] = [];
  for (const [key, schema] of Object.entries(table.properties ?? {})) {
    if (path.length === 0 && NOT_FOR_PEOPLE.includes(key)) continue;
    const required = table.required?.includes(key) ?? false;
    const title = capital(labelOf(form.draft.kind, key));
    const control = controlFor(form, { path: [...path, key], title, shape: shapeOf(schema), required });
    if (key === "name") main.unshift(control);
    else (required || FAVOURITES.includes(key) || read(form.draft, [...path, key]) !== undefined ? main : rest).push(control);
  }
  if (main.length === 0 || rest.length <= 2) return grid([...main, ...rest]);
  return grid([...main, el("details", {}, el("summary", {}, say("more")), grid(rest))]);
}

/** Small controls go first, so that they share rows. */
function grid(controls: HTMLElement[]): HTMLElement {
  const rank = (control: HTMLElement): number => (control.matches(".field") ? 0 : control.matches(".fields") ? 1 : 2);
  return el("div", { class: "fields" }, ...controls.sort((a, b) => rank(a) - rank(b)));
}

function controlFor(form: Form, field: Field): HTMLElement {
  const control = chooseControl(form, field);
  control.dataset.path = field.path.join(".");
  return control;
}

function chooseControl(form: Form, field: Field): HTMLElement {
  const { path, title, shape } = field;
  const value = read(form.draft, path);
  const set = (next: unknown): void => form.set(path, next);
  if (shape.choices.length > 0) return choice(form, field);
  if (shape.items) return list(form, field, shape.items);
  if (shape.table) return shape.nullable ? optionalGroup(form, field, shape.table) : group(form, field, shape.table);
  if (shape.scalar === "number") return numberBox(title, value, shape.fallback, set);
  if (shape.scalar === "string") return textBox(title, value, set);
  if (!shape.nullable) return checkBox(title, value ?? shape.fallback, set);
  const answers = [{ text: "–", value: undefined }, { text: say("yes"), value: true }, { text: say("no"), value: false }];
  return menu(title, answers, value, set);
}

function group(form: Form, { path, title }: Field, table: Schema): HTMLElement {
  return el("fieldset", {}, el("legend", {}, title), fieldsOf(form, table, path));
}

function optionalGroup(form: Form, field: Field, table: Schema): HTMLElement {
  const box = el("div", { class: "wide" });
  const change = (value: unknown): void => {
    form.set(field.path, value);
    draw();
    focusIn(box);
  };
  const draw = (): void => {
    if (read(form.draft, field.path) === undefined) {
      box.replaceChildren(button(`${say("add")}: ${field.title}`, () => change(blank(table))));
    } else {
      box.replaceChildren(group(form, field, table), button(`${say("remove")}: ${field.title}`, () => change(undefined)));
    }
  };
  draw();
  return box;
}

/** A menu of presets, which may also offer a number or a table of one's own. */
function choice(form: Form, field: Field): HTMLElement {
  const { path, title, shape, required } = field;
  const options: Option[] = shape.choices.map((value) => ({ text: labelOf(form.draft.kind, String(value)), value }));
  if (!required && shape.fallback === undefined) options.unshift({ text: "–", value: undefined });
  if (shape.scalar === "number") options.push({ text: say("aNumber"), value: NUMBER });
  if (shape.table) options.push({ text: say("custom"), value: TABLE });
  const current = (): unknown => read(form.draft, path) ?? shape.fallback;
  if (!shape.scalar && !shape.table) return menu(title, options, current(), (value) => form.set(path, value));

  const selected = (): unknown => (isTable(current()) ? TABLE : typeof current() === "number" ? NUMBER : current());
  const detail = (): HTMLElement[] => {
    if (selected() === TABLE && shape.table) return [group(form, field, shape.table)];
    if (selected() !== NUMBER) return [];
    return [numberBox(say("rating"), current(), undefined, (value) => form.set(path, value ?? 0))];
  };
  let shown = detail();
  const picker = menu(title, options, selected(), (value) => {
    // A weapon of one's own starts as the preset that it replaces.
    const table = shape.table?.properties?.based_on ? { based_on: current() ?? shape.choices[0] } : {};
    form.set(path, value === TABLE ? table : value === NUMBER ? 1 : value);
    for (const old of shown) old.remove();
    shown = detail();
    picker.after(...shown);
  });
  return el("div", { class: "fields wide" }, picker, ...shown);
}

function list(form: Form, { path, title, shape, required }: Field, items: Schema): HTMLElement {
  const box = el("fieldset");
  const entries = (): unknown[] => {
    const value = read(form.draft, path) ?? shape.fallback;
    return Array.isArray(value) ? [...value] : [];
  };
  // An entry of a default list must not be edited before the whole list is in the scenario.
  const inner: Form = {
    draft: form.draft,
    set(at, value) {
      if (read(form.draft, path) === undefined) write(form.draft, path, entries());
      form.set(at, value);
    },
  };
  const change = (next: unknown[]): void => {
    form.set(path, next.length === 0 && !required && shape.nullable ? undefined : next);
    draw();
  };
  const add = button(say("add"), () => {
    change([...entries(), newEntry(items, entries())]);
    focusIn(add.previousElementSibling);
  });
  add.setAttribute("aria-label", `${say("add")}: ${title}`);
  const entry = (fallback: unknown, index: number): HTMLElement => {
    const field = { path: [...path, index], title: `${say("entry")} ${index + 1}`, required: true };
    const remove = button(say("remove"), () => {
      change(entries().filter((_, other) => other !== index));
      add.focus();
    });
    remove.setAttribute("aria-label", `${say("remove")}: ${title}, ${field.title}`);
    const entryShape = { ...shapeOf(items), fallback: read(form.draft, path) ? undefined : fallback };
    return el("div", { class: "entry" }, controlFor(inner, { ...field, shape: entryShape }), remove);
  };
  const draw = (): void => box.replaceChildren(el("legend", {}, title), ...entries().map(entry), add);
  draw();
  return box;
}

/** A new character copies the last one, which is seldom far off, under a name that is free. */
function newEntry(items: Schema, entries: unknown[]): unknown {
  const entry = structuredClone(entries.at(-1) ?? blank(items));
  if (!isTable(entry) || !shapeOf(items).table?.properties?.name) return entry;
  const stem = String(entry.name ?? "").replace(/ ?\d+$/, "");
  const named = (number: number): string => `${stem} ${number}`.trim();
  let number = 2;
  while (entries.some((other) => read(other, ["name"]) === named(number))) number++;
  return { ...entry, name: named(number) };
}

/** Redrawing drops the focus, which would send keyboard users back to the top of the page. */
function focusIn(element: Element | null): void {
  element?.querySelector<HTMLElement>("input, select, button")?.focus();
}
