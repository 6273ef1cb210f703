// Kostky's errors and warnings, which name fields by their keys, in the words of the form.
import type { ErrorData } from "kostky/slim";
import type { VNode } from "preact";
import { read } from "../../tabletop/src/tables.js";
import type { Draft } from "./draft.js";
import { labelOf, pick, say } from "./words.js";

type Said = Pick<ErrorData, "message"> & { path?: string };

/** What the message says, without the field that it is about. */
export function reasonOf({ message, path = "" }: Said, kind: Draft["kind"] = "notation"): string {
  const [reason = ""] = (message.startsWith(`${path}: `) ? message.slice(path.length + 2) : message).split("\n");
  const inWords = (key: string): string => (/^[a-z][a-z_-]*$/.test(key) ? labelOf(kind, key) : key);
  const listed = reason.replace(/(?<=: |, )[a-z][a-z_-]*(?=, |;|$)/g, (key, at: number) => (reason.slice(0, at).includes(": ") ? inWords(key) : key));
  return listed.replace(/`([^`]*)`/g, (_, key: string) => pick([`“${inWords(key)}”`, `„${inWords(key)}“`]));
}

/** The same after the field, as in "Kara › hit points". */
export function inWords(said: Said, within: Draft = { kind: "notation" }): string {
  const steps = said.path ? said.path.split(".") : [];
  const named = steps.map((step, at) => {
    if (/^\d+$/.test(step)) return String(read(within, [...steps.slice(0, at + 1), "name"]) ?? say("entry", Number(step) + 1));
    return ["fighters", "encounters"].includes(step) && at + 1 < steps.length ? "" : labelOf(within.kind, step);
  });
  return [named.filter(Boolean).join(" › "), reasonOf(said, within.kind)].filter(Boolean).join(": ");
}

export function Problem({ problem, within }: { problem: ErrorData; within?: Draft }): VNode {
  return <p class="error" role="alert">{inWords(problem, within)}</p>;
}

export function Warnings({ warnings, within }: { warnings: Said[]; within?: Draft }): VNode {
  return <>{warnings.map((it) => <p class="warning" role="status">{inWords(it, within)}</p>)}</>;
}
