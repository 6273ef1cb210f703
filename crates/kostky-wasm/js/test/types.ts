// Compiled against the installed tarball, to show that the types take right use and refuse wrong.
import { type NwodShotScenario, roll } from "kostky";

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
