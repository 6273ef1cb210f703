// Work that is done off the page's thread, since any call of a whole fight can take seconds.
import type { Advice, ErrorData, Lang, Odds, Rolled } from "kostky/slim";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Draft } from "./draft.js";
import type { Move, Openings, View } from "./table/fight.js";
import { language, say } from "./words.js";

export type Job =
  | { verb: "odds" | "openings"; draft: Draft }
  | { verb: "roll"; draft: Draft; seed: string }
  | { verb: "chances" | "advise"; saved: string }
  | ({ verb: "move" } & Move);
export type Posted = Job & { lang: Lang };

export interface Results {
  odds: Odds;
  openings: Openings;
  roll: Rolled;
  chances: Odds;
  advise: Advice;
  move: View;
}

export interface Answer<Result> {
  result?: Result;
  problem?: ErrorData;
}

/** Does one job at a time. A job that is cancelled has neither a result nor a problem. */
export class Helper {
  #worker?: Worker;
  #finish?: (answer: Answer<never>) => void;

  /** A new job cancels the one before it. */
  run<J extends Job>(job: J): Promise<Answer<Results[J["verb"]]>> {
    this.cancel();
    const worker = (this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" }));
    return new Promise((resolve) => {
      this.#finish = resolve;
      worker.onmessage = ({ data }: MessageEvent<Answer<never>>) => ((this.#finish = undefined), resolve(data));
      worker.onerror = () => (resolve({ problem: { code: "broken", path: "", message: say("broken") } }), this.stop());
      worker.postMessage({ ...job, lang: language.peek() });
    });
  }

  /** A call into WebAssembly cannot be interrupted, so its whole worker has to go. */
  cancel(): void {
    if (this.#finish) this.stop();
  }

  stop(): void {
    this.#worker?.terminate();
    this.#finish?.({});
    this.#worker = this.#finish = undefined;
  }
}

/** One that lasts as long as its component. */
export function useHelper(): Helper {
  const helper = useMemo(() => new Helper(), []);
  useEffect(() => () => helper.stop(), []);
  return helper;
}

/** The last answer, which is stale while it `isBusy`. A new job cancels the one before it. */
export function useJob<J extends Job>(job: J | undefined, pauseMs = 0): Answer<Results[J["verb"]]> & { isBusy: boolean } {
  const [helper, asked] = [useHelper(), job && JSON.stringify([job, language.value])];
  const [last, setLast] = useState<Answer<Results[J["verb"]]> & { asked?: string }>({});
  useEffect(() => {
    if (!job) return undefined;
    const start = async (): Promise<void> => {
      const answer = await helper.run(job);
      if (answer.result ?? answer.problem) setLast({ ...answer, asked });
    };
    const pause = setTimeout(() => void start(), pauseMs);
    return () => (clearTimeout(pause), helper.cancel());
  }, [asked]);
  return job ? { ...last, isBusy: last.asked !== asked } : { isBusy: false };
}
