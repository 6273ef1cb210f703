// The least that a page needs, whatever bundles it: a roll of its own, and odds from a worker.
import { type ErrorData, init, roll } from "kostky";

await init();
document.body.append(`${roll("8d10", { seed: 42 }).faces.join(" ")}; `);

const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
worker.onmessage = ({ data }: MessageEvent<number | ErrorData>) => document.body.append(`${typeof data === "number" ? data.toFixed(1) : data.code}; `);
worker.postMessage("2d6");
worker.postMessage("1d0");
