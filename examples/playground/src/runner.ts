import type { Job, Reply } from "./jobs.js";

/** Runs one job at a time in a worker. A new job cancels the one before it. */
export class Runner {
  private worker: Worker | undefined;
  private busy = false;

  constructor(private readonly onReply: (reply: Reply) => void) {}

  run(job: Job): void {
    this.cancel();
    this.worker ??= this.spawn();
    this.busy = true;
    this.worker.postMessage(job);
  }

  /** A call into WebAssembly cannot be interrupted, so its whole worker has to go. */
  cancel(): void {
    if (!this.busy) return;
    this.worker?.terminate();
    this.worker = undefined;
    this.busy = false;
  }

  private spawn(): Worker {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const receive = (reply: Reply): void => {
      if (worker !== this.worker) return;
      if (reply.type === "broken") this.cancel();
      else this.busy = reply.type === "simulating";
      this.onReply(reply);
    };
    worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => receive(data));
    worker.addEventListener("error", () => receive({ type: "broken" }));
    return worker;
  }
}
