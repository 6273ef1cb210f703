// Single inputs with their labels. Each reports `undefined` when it is left empty.
import { el, freshId } from "./dom.js";

export type OnChange = (value: unknown) => void;

export interface Option {
  text: string;
  value: unknown;
}

function labelled(title: string, control: HTMLElement, style = ""): HTMLElement {
  control.id = freshId();
  return el("div", { class: `field ${style}` }, el("label", { for: control.id }, title), control);
}

export function textBox(title: string, value: unknown, onChange: OnChange): HTMLElement {
  const input = el("input", { value: String(value ?? ""), autocomplete: "off" });
  input.addEventListener("input", () => onChange(input.value || undefined));
  return labelled(title, input);
}

export function numberBox(title: string, value: unknown, fallback: unknown, onChange: OnChange): HTMLElement {
  const input = el("input", { type: "number", step: "any", value: String(value ?? fallback ?? "") });
  input.placeholder = String(fallback ?? "");
  input.addEventListener("input", () => {
    // Something like `1e` is passed on as text, to be refused and not taken for the default.
    if (input.validity.badInput) onChange("?");
    else onChange(input.value === "" ? undefined : input.valueAsNumber);
  });
  return labelled(title, input);
}

export function checkBox(title: string, value: unknown, onChange: OnChange): HTMLElement {
  const input = el("input", { type: "checkbox" });
  input.checked = value === true;
  input.addEventListener("change", () => onChange(input.checked));
  return el("div", { class: "field" }, el("label", { class: "switch" }, input, title));
}

export function menu(title: string, options: Option[], value: unknown, onChange: OnChange): HTMLElement {
  const select = el("select", {}, ...options.map(({ text }) => el("option", {}, text)));
  select.selectedIndex = options.findIndex((option) => option.value === value);
  select.addEventListener("change", () => onChange(options[select.selectedIndex]?.value));
  return labelled(title, select, options.some(({ text }) => text.length > 10) ? "choice" : "");
}
