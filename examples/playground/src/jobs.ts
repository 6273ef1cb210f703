// Work that is done off the page's thread, since a whole fight can take seconds.
import type { Advice, ErrorData, Lang, Odds, Rolled } from "kostky/slim";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Draft } from "./draft.js";
import { language, say } from "./words.js";

export type Job = { verb: "odds"; draft: Draft } | { verb: "roll"; draft: Draft; seed: string } | { verb: "chances" | "advise"; saved: string };
export type Posted = Job & { lang: Lang };

export interface Results {
  odds: Odds;
  roll: Rolled;
  chances: Odds;
  advise: Advice;
}

export interface Answer<Result> {
  result?: Result;
  problem?: ErrorData;
}

/** The last answer, which is stale while it `isBusy`. A new job cancels the one before it. */
export function useJob<J extends Job>(job: J | undefined, pauseMs = 0): Answer<Results[J["verb"]]> & { isBusy: boolean } {
  const posted = job && JSON.stringify({ ...job, lang: language.value });
  const [last, setLast] = useState<Answer<Results[J["verb"]]> & { posted?: string }>({});
  const idle = useRef<Worker>();
  useEffect(() => () => idle.current?.terminate(), []);
  useEffect(() => {
    if (posted === undefined) return undefined;
    let busy: Worker | undefined;
    const pause = setTimeout(() => {
      [busy, idle.current] = [idle.current ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" }), undefined];
      busy.onmessage = ({ data }: MessageEvent<typeof last>) => {
        [idle.current, busy] = [busy, undefined];
        setLast({ ...data, posted });
      };
      busy.onerror = () => setLast({ problem: { code: "broken", path: "", message: say("broken") }, posted });
      busy.postMessage(JSON.parse(posted));
    }, pauseMs);
    // A call into WebAssembly cannot be interrupted, so its whole worker has to go.
    return () => (clearTimeout(pause), busy?.terminate());
  }, [posted]);
  return posted === undefined ? { isBusy: false } : { ...last, isBusy: last.posted !== posted };
}
