import type { ErrorData } from "kostky/slim";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { type Path, read, written } from "../../../tabletop/src/tables.js";
import type { Draft } from "../draft.js";
import { reasonOf } from "../problems.js";

export interface Form {
  draft: Draft;
  /** `field` names the box that is being typed in. */
  onChange(draft: Draft, field?: string): void;
  problem?: ErrorData;
}

export const FormContext = createContext<Form>({ draft: { kind: "notation" }, onChange: () => undefined });

export interface Place extends Form {
  value: unknown;
  set(value: unknown): void;
  /** The same, for a box that is typed in. */
  type(value: unknown): void;
  /** What Kostky has against this very field. */
  error?: string;
  hasErrorWithin: boolean;
}

/** One field of the form's draft. */
export function usePlace(path: Path): Place {
  const form = useContext(FormContext);
  const [{ draft, onChange, problem }, name] = [form, path.join(".")];
  return {
    ...form,
    value: read(draft, path),
    set: (value) => onChange(written(draft, path, value)),
    type: (value) => onChange(written(draft, path, value), name),
    // Beside its own field, the path would only be noise.
    error: problem?.path === name ? reasonOf(problem, draft.kind) : undefined,
    hasErrorWithin: `${problem?.path}.`.startsWith(`${name}.`),
  };
}
