// Shows kostky's errors at the fields that they are about.
import { button, el, freshId } from "./dom.js";
import type { Problem } from "./jobs.js";
import { say } from "./words.js";

export function clearProblems(panel: HTMLElement): void {
  for (const note of panel.querySelectorAll(".error")) note.remove();
  for (const control of panel.querySelectorAll("[aria-invalid]")) {
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-describedby");
  }
}

/** Marks the field, and gives what to show in place of the odds. */
export function showProblem(panel: HTMLElement, { path, message }: Problem): HTMLElement {
  const field = nearestField(panel, path);
  const isExact = field?.dataset.path === path;
  // Beside its own field, the path would only be noise.
  const text = isExact && message.startsWith(`${path}: `) ? message.slice(path.length + 2) : message;
  const alert = el("div", {}, el("p", { class: "error", role: "alert" }, text));
  if (!field) return alert;

  const note = el("p", { class: "error", id: freshId() }, text);
  if (field instanceof HTMLFieldSetElement) field.firstElementChild?.after(note);
  else field.append(note);
  const control = field.querySelector<HTMLElement>("input, select, button");
  if (isExact && !(field instanceof HTMLFieldSetElement)) control?.setAttribute("aria-invalid", "true");
  control?.setAttribute("aria-describedby", note.id);
  for (const details of panel.querySelectorAll("details")) if (details.contains(field)) details.open = true;
  alert.append(button(say("showField"), () => control?.focus()));
  return alert;
}

function nearestField(panel: HTMLElement, path: string): HTMLElement | undefined {
  const fields = [...panel.querySelectorAll<HTMLElement>("[data-path]")];
  // A field comes after those that hold it, so the last match is the closest.
  return fields.filter((field) => `${path}.`.startsWith(`${field.dataset.path}.`)).at(-1);
}
