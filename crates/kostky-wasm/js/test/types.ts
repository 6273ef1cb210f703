// Compiled against the installed tarball, to show that the types take right use and refuse wrong.
import { advise, type NwodShotScenario, play, roll } from "kostky";

const shot: NwodShotScenario = { kind: "nwod.shot", shooter: { firearms: 2 }, target: {}, weapon: "pistol", distance_m: 10 };

export const wounds: number[] = roll(shot, { seed: 42 }).events.flatMap((event) =>
  event.key === "nwod.wounded" ? [event.params.points] : [],
);

// @ts-expect-error There is no such weapon.
roll({ ...shot, weapon: "pistole" });
// @ts-expect-error Nor such a field.
roll({ kind: "nwod.pool", dice: 3, rot: true });

const { kind, state } = roll(shot, { seed: 42n });
export const rounds: number | null | undefined = state?.shooter?.rounds_left;
export const next: NwodShotScenario = { ...shot, ...state, kind };
// @ts-expect-error A shot has no fighters.
export const fighters: unknown = state?.fighters;
roll({ kind: "drdplus.sum", bonuses: [1, 2] } as const, { faces: [] } as const);

const duel = play({ kind: "k6.fight", fighters: [{ name: "a" }, { name: "b" }] }, { control: ["a"], dice: "mine" });
const { needs } = duel.send({ choose: { targets: ["b"], aims: ["floor", "wound"] } });
if (needs?.kind === "choice" || needs?.kind === "spend") duel.send({ choose: needs.options[0] ?? 0 });
export const earned: number | undefined = needs?.kind === "spend" ? needs.successes : needs?.kind === "dice" ? needs.count : undefined;
export const hp: number | undefined = duel.reply.state.fighters?.[0]?.hp;
// @ts-expect-error That is an action of the other game.
duel.send({ choose: { action: "aim" } });
// @ts-expect-error A shot has no decisions.
play(shot);

const [best] = advise({ kind: "k6.fight", fighters: [{ name: "a" }, { name: "b" }] }, { for: "a", against: "best" }).options;
if (best && best.value > 0.5) duel.send({ choose: best });
