// Leaves the finished module in dist/kostky, to be copied into Foundry's Data/modules.
import { cpSync, rmSync } from "node:fs";
import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });
cpSync("static", "dist/kostky", { recursive: true });
cpSync("../node_modules/kostky/dist/generated/kostky_bg.wasm", "dist/kostky/kostky.wasm");
cpSync("README.md", "dist/kostky/README.md");
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) cpSync(`../../${licence}`, `dist/kostky/${licence}`);
await build({ entryPoints: ["src/main.ts"], outdir: "dist/kostky", bundle: true, format: "esm", target: "es2022" });
