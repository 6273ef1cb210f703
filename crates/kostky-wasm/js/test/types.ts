// Compiled against the installed tarball, to show that the types take right use and refuse wrong.
import { type NwodShotScenario, roll } from "kostky";

const shot: NwodShotScenario = { kind: "nwod.shot", shooter: { firearms: 2 }, target: {}, weapon: "pistol", distance_m: 10 };

export const wounds: number[] = roll(shot, { seed: 42 }).events.flatMap((event) =>
  event.key === "nwod.wounded" ? [event.params.points] : [],
);

// @ts-expect-error There is no such weapon.
roll({ ...shot, weapon: "pistole" });
