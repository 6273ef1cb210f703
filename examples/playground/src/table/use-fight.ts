// The view of a saved play, and the way to change it.
import type { ErrorData } from "kostky/slim";
import { useEffect, useRef, useState } from "preact/hooks";
import { useHelper } from "../jobs.js";
import { language, say } from "../words.js";
import type { Order, View } from "./fight.js";

/** The second tap of two comes sooner than this, and would fall on the next question's button. */
const DOUBLE_TAP_MS = 350;

/** Gives what there is against the order, if it is refused. */
export type Send = (order: Order) => Promise<ErrorData | undefined>;

export interface Fight {
  view?: View;
  /** Why the saved play does not open. */
  problem?: ErrorData;
  /** It takes no order while it is. */
  isBusy: boolean;
  send: Send;
  cancel(): void;
}

export function useFight(saved: string, onChange: (saved: string) => void): Fight {
  const helper = useHelper();
  const [shown, setShown] = useState<{ view?: View; problem?: ErrorData; of?: string; lang?: string }>({});
  const [isSending, setSending] = useState(false);
  // These are read between two drawings, when what a handler has closed over is out of date.
  const now = useRef({ saved, isSending: false });
  now.current.saved = saved;
  const lang = language.value;
  const isStale = shown.of !== saved || shown.lang !== lang;

  useEffect(() => {
    if (!isStale || isSending) return;
    void helper.run({ verb: "move", from: saved }).then(({ result, problem }) => (result ?? problem) && setShown({ view: result, problem, of: saved, lang }));
  }, [saved, lang, isSending]);

  const send: Send = async (order) => {
    const overtaken = { code: "overtaken", path: "", message: say("overtaken") };
    if (now.current.isSending) return { ...overtaken, message: "" };
    if (isStale) return overtaken;
    setSending((now.current.isSending = true));
    const pause = new Promise((done) => setTimeout(done, DOUBLE_TAP_MS));
    const { result, problem } = await helper.run({ verb: "move", from: saved, order });
    void pause.then(() => setSending((now.current.isSending = false)));
    // Another tab or player has moved meanwhile, and saving this would take his move back.
    if (now.current.saved !== saved) return overtaken;
    if (result) {
      setShown({ view: result, of: result.saved, lang });
      if (result.saved !== saved) onChange(result.saved);
    }
    return problem;
  };
  return { ...shown, isBusy: isSending || isStale, send, cancel: () => isSending && helper.cancel() };
}
