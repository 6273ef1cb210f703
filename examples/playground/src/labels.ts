import { label, type Scenario } from "kostky";
import { language } from "./words.js";

/** The words for a field or a choice. */
export function labelOf(kind: Scenario["kind"], key: string): string {
  return label(kind, key, { lang: language() }).replaceAll("_", " ");
}
