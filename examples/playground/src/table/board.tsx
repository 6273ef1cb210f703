// Everybody at a glance.
import type { Standing } from "kostky/slim";
import type { VNode } from "preact";
import { Button } from "../form/controls.js";
import { Swatch } from "../odds/charts.js";
import { say } from "../words.js";

/** A side keeps its colour whatever the order of initiative. */
export function sidesOf(rows: Standing[]): string[] {
  return [...new Set(rows.map(({ side }) => side))].sort();
}

export function Board({ rows, up, onPick }: { rows: Standing[]; up?: string | null; onPick?(name: string): void }): VNode {
  return (
    <ul id="board">
      {rows.map(({ name, side, health, full_health, is_out, initiative, notes }) => (
        <li key={name} class={is_out ? "out" : ""} aria-current={name === up}>
          <Button class="plain" label={`${say("change")}: ${name}`} disabled={!onPick} onPress={() => onPick?.(name)}><Swatch index={sidesOf(rows).indexOf(side)} name={side} />{name}</Button>
          <meter aria-label={name} max={full_health} low={full_health / 3} high={(full_health * 2) / 3} optimum={full_health} value={health} />
          <span>{health}/{full_health}</span>
          <span class="soft">{[...(typeof initiative === "number" ? [say("hasInitiative", initiative)] : []), ...notes].join(", ")}</span>
        </li>
      ))}
    </ul>
  );
}
