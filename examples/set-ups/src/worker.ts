import { init, odds } from "kostky";

addEventListener("message", async ({ data }: MessageEvent<string>) => {
  await init();
  try {
    postMessage(odds(data).measures.total?.mean);
  } catch (error) {
    postMessage(error);
  }
});
