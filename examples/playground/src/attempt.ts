import { KostkyError } from "kostky/slim";
import type { Answer } from "./jobs.js";

/** Calls Kostky on the page's own thread, for what takes no time. */
export function attempt<Result>(call: () => Result): Answer<Result> {
  try {
    return { result: call() };
  } catch (error) {
    if (error instanceof KostkyError) return { problem: error };
    throw error;
  }
}
