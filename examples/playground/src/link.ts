// Keeps the page's state after the `#` of its address, which browsers send to no server.
import type { Lang } from "kostky/slim";
import { isTable } from "../../tabletop/src/tables.js";
import type { Draft } from "./draft.js";
import { schemaOf } from "./form/schema.js";

export interface Work {
  /** The example that the scenario began as, if any. */
  example: string;
  draft: Draft;
  /** The seed of the roll on show, so that a link repeats it. */
  seed?: string;
}

export function toHash({ example, draft, seed }: Work, lang: Lang): string {
  // Base64 for addresses survives chat programs, which cut links at brackets and quotes.
  const bytes = Array.from(new TextEncoder().encode(JSON.stringify(draft)), (byte) => String.fromCharCode(byte));
  const scenario = btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `#${new URLSearchParams({ lang, example, ...(seed ? { seed } : {}), scenario })}`;
}

export function languageIn(hash: string): Lang | undefined {
  const lang = new URLSearchParams(hash.slice(1)).get("lang");
  return lang === "cs" || lang === "en" ? lang : undefined;
}

export function fromHash(hash: string): Work | "damaged" | undefined {
  const fields = new URLSearchParams(hash.slice(1));
  const scenario = fields.get("scenario");
  if (scenario === null) return undefined;
  try {
    const bytes = Uint8Array.from(atob(scenario.replaceAll("-", "+").replaceAll("_", "/")), (sign) => sign.charCodeAt(0));
    const draft: unknown = JSON.parse(new TextDecoder().decode(bytes));
    if (!isTable(draft) || !schemaOf(draft.kind)) return "damaged";
    return { example: fields.get("example") ?? "", draft: draft as Draft, seed: fields.get("seed") ?? undefined };
  } catch {
    return "damaged";
  }
}
