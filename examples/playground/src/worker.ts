// Does the sums off the page's thread, since a whole fight can take seconds.
import { init, KostkyError, odds, roll, type Scenario, simulate } from "kostky";
import type { Job, Reply } from "./jobs.js";

const BUDGET = 400_000;
const TRIALS = 20_000;
const OUT_OF_REACH = ["over-budget", "too-much-work", "no-exact-method"];

function reply(message: Reply): void {
  postMessage(message);
}

function work({ verb, draft, lang, seed }: Job): Reply {
  const scenario = draft as unknown as Scenario;
  if (verb === "roll") return { type: "rolled", rolled: roll(scenario, { lang, seed }) };
  try {
    return { type: "odds", odds: odds(scenario, { lang, budget: BUDGET }) };
  } catch (error) {
    if (!(error instanceof KostkyError && OUT_OF_REACH.includes(error.code))) throw error;
    reply({ type: "simulating" });
    // A fixed seed shows everyone with the link the same estimates.
    return { type: "odds", odds: simulate(scenario, { lang, trials: TRIALS, seed: 1 }) };
  }
}

addEventListener("message", async ({ data }: MessageEvent<Job>) => {
  try {
    await init(new URL("kostky.wasm", import.meta.url));
    reply(work(data));
  } catch (error) {
    reply(error instanceof KostkyError ? { type: "problem", path: error.path, message: error.message } : { type: "broken" });
  }
});
