// Everybody at a glance: wounds, and where they stand.
import type { Reply, Standing } from "kostky/slim";
import type { VNode } from "preact";
import { Button } from "../form/controls.js";
import { Swatch } from "../odds/charts.js";
import { say } from "../words.js";

/** A side keeps its colour whatever the order of initiative. */
function sidesOf(rows: Standing[]): string[] {
  return [...new Set(rows.map(({ side }) => side))].sort();
}

export function Board({ rows, up, onPick }: { rows: Standing[]; up?: string | null; onPick(name: string): void }): VNode {
  return (
    <ul id="board">
      {rows.map(({ name, side, health, full_health, is_out, notes }) => (
        <li key={name} class={is_out ? "out" : ""} aria-current={name === up}>
          <Button class="plain" label={`${say("change")}: ${name}`} onPress={() => onPick(name)}><Swatch index={sidesOf(rows).indexOf(side)} name={side} />{name}</Button>
          <meter aria-label={name} max={full_health} low={full_health / 3} high={(full_health * 2) / 3} optimum={full_health} value={health} />
          <span>{health}/{full_health}</span>
          <span class="soft">{notes.join(", ")}</span>
        </li>
      ))}
    </ul>
  );
}

/** To scale, on nWoD's map or along the line of DrD k6. Nothing, if all are on one spot. */
export function Positions({ reply: { state, board } }: { reply: Reply }): VNode | null {
  const spots = new Map<string, { x: number; y: number; rows: Standing[] }>();
  for (const { name, position } of state.fighters ?? []) {
    const [x = 0, y = 0] = [position ?? 0].flat();
    const others = spots.get(`${x} ${y}`)?.rows ?? [];
    spots.set(`${x} ${y}`, { x, y, rows: [...others, ...board.filter((row) => row.name === name)] });
  }
  if (spots.size < 2) return null;
  const all = [...spots.values()];
  const [left, top] = [Math.min(...all.map(({ x }) => x)), Math.min(...all.map(({ y }) => y))];
  const [width, height] = [Math.max(...all.map(({ x }) => x - left)), Math.max(...all.map(({ y }) => y - top))];
  const across = Math.max(width, height * 2);
  const lines = Math.max(...all.map(({ rows }) => rows.length));
  return (
    <div id="positions" role="img" aria-label={say("positions")} style={{ paddingBottom: `${lines * 1.2 + 0.5}rem` }}>
      <div style={{ paddingTop: `${(height / across) * 100}%` }}>
        {all.map(({ x, y, rows }) => (
          <p style={{ left: `${((x - left + (across - width) / 2) / across) * 100}%`, top: `${height && ((y - top) / height) * 100}%` }}>
            {rows.map(({ name, side, is_out }) => <span class={is_out ? "out" : ""}><Swatch index={sidesOf(board).indexOf(side)} />{name}</span>)}
          </p>
        ))}
      </div>
    </div>
  );
}
