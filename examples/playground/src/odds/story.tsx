// A story, and the numbers that go with it.
import type { Line } from "kostky/slim";
import type { ComponentChildren, VNode } from "preact";
import { decimal } from "../format.js";
import { measureOf, say } from "../words.js";

/** The last `fresh` lines stand out. */
export function Story({ lines, fresh = 0 }: { lines: Line[]; fresh?: number }): VNode {
  return <>{lines.map(({ depth, text }, at) => <p class={`depth-${depth} ${at >= lines.length - fresh ? "fresh" : ""}`}>{text}</p>)}</>;
}

export function Tiles({ kind, tiles }: { kind: string; tiles: [name: string, value: ComponentChildren][] }): VNode {
  return <dl class="tiles">{tiles.map(([name, value]) => <div><dt>{measureOf(kind, name)}</dt><dd>{value}</dd></div>)}</dl>;
}

/** These say how it ended, which is not all that happened on the way: the dead are in no shock. */
export function Ending({ kind, ending, measures = {}, yes_no = [] }: { kind: string; ending?: string | null; measures?: Record<string, number>; yes_no?: string[] }): VNode {
  const shown = (name: string, value: number): string => (yes_no.includes(name) ? say(value ? "yes" : "no") : decimal(value));
  return (
    <>
      <h3>{say("atTheEnd")}</h3>
      {ending && <p><strong>{ending}</strong></p>}
      <Tiles kind={kind} tiles={Object.entries(measures).map(([name, value]) => [name, shown(name, value)])} />
    </>
  );
}
