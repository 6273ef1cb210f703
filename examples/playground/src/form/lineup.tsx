// The sides of a fight, and what each fighter would open with.
import { play, type Reply } from "kostky/slim";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { attempt } from "../attempt.js";
import { asScenario, type Draft, type Playable } from "../draft.js";
import { language, say } from "../words.js";

/** Asks Kostky, by playing the first round with every attack missing. */
function openings(draft: Draft): { board: Reply["board"]; moves: Map<string, string> } {
  const fight = play(asScenario<Playable>(draft), { lang: language.value, dice: "mine", seed: 1 });
  const [{ board }, moves] = [fight.reply, new Map<string, string>()];
  for (let { needs, round } = fight.reply; needs && round === 1 && moves.size < board.length; ) {
    if (needs.kind === "choice" && !moves.has(needs.who)) moves.set(needs.who, needs.options[0]?.label ?? "");
    ({ needs, round } = fight.send(needs.kind !== "dice" ? { choose: 0 } : needs.counts ? { successes: 0 } : { throw: true }));
  }
  return { board, moves };
}

export function Lineup({ draft }: { draft: Draft }): VNode | null {
  const { result } = useMemo(() => attempt(() => openings(draft)), [draft, language.value]);
  if (!result) return null;
  const sides = [...new Set(result.board.map(({ side }) => side))];
  return (
    <section id="lineup">
      <h3>{say("lineup")}</h3>
      <dl>
        {sides.map((side) => (
          <div>
            <dt>{side}</dt>
            {result.board.filter((row) => row.side === side).map(({ name }) => <dd>{name} → {result.moves.get(name) ?? "–"}</dd>)}
          </div>
        ))}
      </dl>
      {sides.length > 2 && <p class="warning">{say("manySides", sides.length)}</p>}
    </section>
  );
}
