// Reads kostky's JSON Schema, as far as a form needs it.
import document from "kostky/schema.json";

export interface Schema {
  $ref?: string;
  type?: string | string[];
  const?: string;
  enum?: (string | number)[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
  items?: Schema;
  default?: unknown;
  minimum?: number;
  maxItems?: number;
}

/** Every form that a field's value may take. An armour, say, is a choice, a number or a table. */
export interface Shape {
  choices: (string | number)[];
  scalar?: "number" | "string" | "boolean";
  table?: Schema;
  items?: Schema;
  /** What each entry holds, in a table whose keys are one's own, as of counters. */
  values?: Schema;
  /** Whether it is a number or dice notation. */
  isAmount?: boolean;
  /** That of a list that is always as long. */
  length?: number;
  minimum?: number;
  nullable: boolean;
  fallback: unknown;
}

const root = document as unknown as { allOf: { then: Schema }[]; $defs: Record<string, Schema> };

function alternatives(schema: Schema): Schema[] {
  if (schema.$ref) return alternatives(root.$defs[schema.$ref.replace("#/$defs/", "")] ?? {});
  return (schema.anyOf ?? schema.oneOf)?.flatMap(alternatives) ?? [schema];
}

export function schemaOf(kind: unknown): Schema | undefined {
  return root.allOf.flatMap((each) => alternatives(each.then)).find((schema) => schema.properties?.kind?.const === kind);
}

export function shapeOf(schema: Schema): Shape {
  const shape: Shape = { choices: [], nullable: false, fallback: schema.default ?? undefined };
  for (const option of alternatives(schema)) {
    const types = [option.type].flat();
    if (types.includes("null")) shape.nullable = true;
    shape.isAmount ||= types.includes("integer") && types.includes("string");
    shape.length ??= option.maxItems;
    shape.minimum ??= option.minimum;
    if (option.enum) shape.choices.push(...option.enum);
    else if (option.const) shape.choices.push(option.const);
    else if (option.properties) shape.table = option;
    else if (typeof option.additionalProperties === "object") shape.values = option.additionalProperties;
    else if (option.items) shape.items = option.items;
    else if (types.includes("integer") || types.includes("number")) shape.scalar = "number";
    else if (types.includes("boolean")) shape.scalar = "boolean";
    else if (types.includes("string")) shape.scalar = "string";
  }
  return shape;
}

/** A value to start from, with only what is required. */
export function blank(schema: Schema): unknown {
  const { choices, scalar, table, items, length = 0 } = shapeOf(schema);
  if (choices.length > 0) return choices[0];
  if (table) return Object.fromEntries((table.required ?? []).map((key) => [key, blank(table.properties?.[key] ?? {})]));
  if (items) return Array<number>(length).fill(0);
  return { number: 1, string: "", boolean: false }[scalar ?? "string"];
}

/** The schema of a field of a table, or of each entry if that field is a list. */
export function entryOf(table: Schema | undefined, key: string): Schema {
  const { items, table: own } = shapeOf(table?.properties?.[key] ?? {});
  return (items ? shapeOf(items).table : own) ?? {};
}

export function isCharacter(table: Schema | undefined): boolean {
  return table?.properties?.id !== undefined;
}
