import { init, KostkyError, odds, play, roll } from "kostky/slim";
import { asScenario } from "./draft.js";
import type { Posted } from "./jobs.js";
import { move, openings } from "./table/fight.js";

// A fixed seed shows everyone with the link the same estimates.
const ODDS = { budget: 400_000, or_simulate: true, trials: 20_000, seed: 1, verdict: true };
/** The table asks again after every move, so it waits for less. */
const CHANCES = { budget: 50_000, measures: ["wins", "undecided"] };

function work(job: Posted): unknown {
  const { lang } = job;
  switch (job.verb) {
    case "odds":
      return odds(asScenario(job.draft), { ...ODDS, lang });
    case "openings":
      return openings(job.draft, lang);
    case "move":
      return move(job, lang);
    case "roll":
      return roll(asScenario(job.draft), { lang, seed: job.seed });
    case "chances":
      return play(job.saved, { lang }).send({ odds: CHANCES }).odds;
    case "advise":
      return play(job.saved, { lang }).send({ advise: {} }).advise;
  }
}

addEventListener("message", async ({ data }: MessageEvent<Posted>) => {
  try {
    await init(new URL("kostky.wasm", import.meta.url));
    postMessage({ result: work(data) });
  } catch (error) {
    if (error instanceof KostkyError) postMessage({ problem: error });
    else reportError(error);
  }
});
