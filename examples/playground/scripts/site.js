import { cpSync, rmSync } from "node:fs";
import { build } from "esbuild";

/** Leaves the site of the folder that it runs in in dist, for any static host. */
export async function buildSite() {
  rmSync("dist", { recursive: true, force: true });
  cpSync("static", "dist", { recursive: true });
  cpSync("../node_modules/kostky/dist/generated/kostky_bg.wasm", "dist/kostky.wasm");
  await build({
    entryPoints: { main: "src/main.tsx", worker: "../playground/src/worker.ts", style: "../playground/src/style/all.css" },
    outdir: "dist",
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
  });
}
