// Where everybody stands, to scale: on nWoD's map, or along the line of DrD k6.
import type { Reply } from "kostky/slim";
import type { VNode } from "preact";
import { gameOf } from "../draft.js";
import { decimal } from "../format.js";
import { say } from "../words.js";
import { sidesOf } from "./board.js";

/** In the drawing's own units. */
const [WIDTH, MARGIN, LINE, LETTER] = [320, 12, 16, 7];
const LONGEST_NAME = 20;

interface Box {
  left: number;
  right: number;
  top: number;
}

/** The first place under a dot that has room for a name. */
function placeUnder(x: number, y: number, letters: number, taken: Box[]): Box {
  const left = Math.max(0, Math.min(x - (letters * LETTER) / 2, WIDTH - letters * LETTER));
  const box = { left, right: left + letters * LETTER, top: y + 6 };
  while (taken.some((it) => it.left < box.right && box.left < it.right && Math.abs(it.top - box.top) < LINE)) box.top += 1;
  return box;
}

/** The longest of 1, 2, 5, 10 and so on that is no longer than this. */
function roundLength(most: number): number {
  const power = 10 ** Math.floor(Math.log10(most));
  return ([5, 2].find((times) => times * power <= most) ?? 1) * power;
}

/** Nothing, if all are on one spot. */
export function Positions({ reply: { kind, state, board } }: { reply: Reply }): VNode | null {
  const all = board.map((row) => {
    const [x = 0, y = 0] = [state.fighters?.find(({ name }) => name === row.name)?.position ?? 0].flat();
    return { ...row, x, y, text: row.name.slice(0, LONGEST_NAME) };
  });
  const [left, top] = [Math.min(...all.map(({ x }) => x)), Math.min(...all.map(({ y }) => y))];
  const [width, height] = [Math.max(...all.map(({ x }) => x - left)), Math.max(...all.map(({ y }) => y - top))];
  const across = Math.max(width, height * 2);
  if (!(across > 0)) return null;
  const scale = (WIDTH - 2 * MARGIN) / across;
  const dots = all.map((it) => ({ ...it, x: MARGIN + (it.x - left + (across - width) / 2) * scale, y: MARGIN + (it.y - top) * scale }));
  const taken = dots.map(({ x, y }): Box => ({ left: x - 5, right: x + 5, top: y - 8 }));
  const named = dots.map((dot) => ({ ...dot, box: taken[taken.push(placeUnder(dot.x, dot.y, dot.text.length + 1, taken)) - 1] as Box }));
  const [bottom, length] = [Math.max(...taken.map((it) => it.top)) + 2 * LINE, roundLength(across / 2)];
  return (
    <svg id="positions" role="img" aria-label={say("positions")} viewBox={`0 0 ${WIDTH} ${bottom + MARGIN}`}>
      {named.map(({ x, y, box }) => <path d={`M${x} ${y}V${box.top}`} />)}
      {named.map(({ x, y, side, is_out }) => <circle class={`series-${sidesOf(board).indexOf(side) % 6} ${is_out ? "out" : ""}`} cx={x} cy={y} r="5" />)}
      {named.map(({ text, is_out, box }) => <text class={is_out ? "out" : ""} x={(box.left + box.right) / 2} y={box.top + 10} text-anchor="middle">{text}</text>)}
      <path class="scale" d={`M${MARGIN} ${bottom - 4}v4h${length * scale}v-4`} />
      <text class="scale" x={MARGIN + length * scale + 6} y={bottom + 2}>{say(gameOf({ kind }) === "k6" ? "inRounds" : "inMetres", decimal(length))}</text>
    </svg>
  );
}
