// The sides of a fight, and what each fighter would open with.
import type { VNode } from "preact";
import type { Openings } from "../table/fight.js";
import { say, sideName } from "../words.js";

export function Lineup({ openings }: { openings?: Openings }): VNode | null {
  if (!openings) return null;
  const sides = [...new Set(openings.board.map(({ side }) => side))];
  return (
    <section id="lineup">
      <h3>{say("lineup")}</h3>
      <dl>
        {sides.map((side) => (
          <div>
            <dt>{sideName(side)}</dt>
            {openings.board.filter((row) => row.side === side).map(({ name }) => <dd>{name} → {openings.moves.get(name) ?? "–"}</dd>)}
          </div>
        ))}
      </dl>
      {sides.length > 2 && <p class="warning">{say("manySides", sides.length)}</p>}
    </section>
  );
}
