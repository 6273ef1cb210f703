import type { Lang } from "kostky/slim";
import { host } from "./foundry.js";

/** The user's language if kostky speaks it, and otherwise English, as in Foundry. */
export function language(): Lang {
  return host.game.i18n.lang === "cs" ? "cs" : "en";
}

/** The module's own words, from lang/. */
export function say(key: string, data: Record<string, string> = {}): string {
  return host.game.i18n.format(`KOSTKY.${key}`, data);
}
