// The few lines that a game master came for.
import type { Day, Odds } from "kostky/slim";
import type { VNode } from "preact";
import { percent } from "../format.js";
import { say } from "../words.js";

export function Verdict({ name, odds: { verdict = [], day } }: { name: string; odds: Odds }): VNode | null {
  if (verdict.length === 0) return null;
  return (
    <div class="verdict">
      {name && <h3>{name}</h3>}
      <dl>{verdict.map(({ label, value, note }) => <div><dt>{label}</dt><dd><strong>{value}</strong> <span class="soft">{note}</span></dd></div>)}</dl>
      {day && <Encounters day={day} />}
    </div>
  );
}

function Encounters({ day }: { day: Day }): VNode {
  const likeliest = (falls: Record<string, number>): string =>
    Object.entries(falls).sort((a, b) => b[1] - a[1]).slice(0, 1).map(([name, chance]) => `${name} ${percent(chance)}`).join("");
  return (
    <table>
      <thead><tr><td /><th>{say("getsPast")}</th><th>{say("fallsThere")}</th></tr></thead>
      <tbody>{day.encounters.map(({ name, passed, falls }) => <tr><th>{name}</th><td>{percent(passed)}</td><td>{likeliest(falls)}</td></tr>)}</tbody>
    </table>
  );
}
