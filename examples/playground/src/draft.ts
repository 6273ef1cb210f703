import type { PlayKind, Scenario } from "kostky/slim";
import type { Table } from "../../tabletop/src/tables.js";

/** A scenario while it is being edited: only its kind is sure to be valid. */
export type Draft = Table & { kind: Scenario["kind"] };

export type Playable = Extract<Scenario, { kind: PlayKind }>;

/** Kostky checks every field, so a draft can be handed to it as it is. */
export function asScenario<Kind extends Scenario = Scenario>(draft: Draft): Kind {
  return draft as unknown as Kind;
}

export function gameOf({ kind }: { kind: string }): string {
  return kind.split(".")[0] ?? kind;
}

export function isFight({ kind }: Draft): boolean {
  return /\.(fight|day)$/.test(kind);
}
