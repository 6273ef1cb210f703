// Single inputs with their labels and errors.
import type { ComponentChildren, InputHTMLAttributes, VNode } from "preact";
import { useId, useState } from "preact/hooks";

interface Labelled {
  title: string;
  error?: string;
}

export interface Option {
  text: string;
  value: unknown;
}

type Wiring = { id: string; "aria-invalid": boolean; "aria-describedby"?: string };

function Box({ title, error, style = "", children }: Labelled & { style?: string; children(wiring: Wiring): VNode }): VNode {
  const id = useId();
  return (
    <div class={`field ${style}`}>
      <label for={id}>{title}</label>
      {children({ id, "aria-invalid": error !== undefined, "aria-describedby": error && `${id}-error` })}
      {error && <p class="error" id={`${id}-error`}>{error}</p>}
    </div>
  );
}

type TextProps = Labelled & Pick<InputHTMLAttributes, "placeholder" | "inputMode" | "onKeyDown"> & { value: unknown; onText(text: string): void };

export function TextBox({ title, error, value, onText, ...more }: TextProps): VNode {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: false } as const;
  return <Box title={title} error={error}>{(wiring) => <input {...wiring} {...plain} {...more} value={String(value ?? "")} onInput={(event) => onText(event.currentTarget.value)} />}</Box>;
}

/** Reports only a finished text, since half a name may be somebody else's. */
export function NameBox({ title, error, value, onText }: TextProps): VNode {
  const [typed, setTyped] = useState<string>();
  const finish = (text: string): void => (setTyped(undefined), onText(text.trim()));
  return (
    <Box title={title} error={error}>
      {(wiring) => <input {...wiring} autocomplete="off" value={typed ?? String(value ?? "")} onInput={(event) => setTyped(event.currentTarget.value)} onChange={(event) => finish(event.currentTarget.value)} />}
    </Box>
  );
}

/** A browser's own number box drops a decimal comma. Here all but a plain number stays a text, for Kostky to read or refuse. */
export function toNumber(text: string): number | string {
  return Number.isFinite(Number(text)) && String(Number(text)) === text ? Number(text) : text;
}

export function CheckBox({ title, error, value, onChange }: Labelled & { value: unknown; onChange(checked: boolean): void }): VNode {
  return (
    <div class="field choice">
      <label class="switch">
        <input type="checkbox" checked={value === true} aria-invalid={error !== undefined} onChange={(event) => onChange(event.currentTarget.checked)} />
        {title}
      </label>
      {error && <p class="error">{error}</p>}
    </div>
  );
}

/** A value that is not among the options is shown as it is, and not as the first of them. */
export function Menu({ title, error, options, value, onChange }: Labelled & { options: Option[]; value: unknown; onChange(value: unknown): void }): VNode {
  const all = options.some((option) => option.value === value) ? options : [{ text: String(value ?? "–"), value }, ...options];
  return (
    <Box title={title} error={error} style={all.some(({ text }) => text.length > 10) ? "choice" : ""}>
      {(wiring) => (
        <select {...wiring} value={all.findIndex((option) => option.value === value)} onChange={(event) => onChange(all[event.currentTarget.selectedIndex]?.value)}>
          {all.map(({ text }, at) => <option value={at}>{text}</option>)}
        </select>
      )}
    </Box>
  );
}

interface ButtonProps {
  onPress(): void;
  children: ComponentChildren;
  id?: string;
  label?: string;
  class?: string;
  disabled?: boolean;
  /** What it does moves other buttons under the pointer, so the second click of two must not count. */
  once?: boolean;
}

export function Button({ onPress, label, once, ...more }: ButtonProps): VNode {
  return <button type="button" aria-label={label} title={label} {...more} onClick={({ detail }) => (once && detail > 1 ? undefined : onPress())} />;
}

interface FoldProps {
  title: string;
  isWanted?: boolean;
  isOpenAtFirst?: boolean;
  children: ComponentChildren;
}

/** Its contents are drawn only while it is open, since a fighter has dozens of fields. It opens by itself for an error. */
export function Fold({ title, isWanted = false, isOpenAtFirst = false, children }: FoldProps): VNode {
  const [isOpen, setOpen] = useState(isOpenAtFirst);
  return (
    <details open={isOpen || isWanted} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {(isOpen || isWanted) && children}
    </details>
  );
}
