// Turns src into dist. `cargo xtask npm` calls it, once the module and its bindings are there.
import { execSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const packed = gzipSync(readFileSync("dist/generated/kostky_bg.wasm"), { level: 9 }).toString("base64");
writeFileSync("src/generated/packed.ts", `export const packed: string = "${packed}";\n`);
execSync("npm exec -- tsc", { stdio: "inherit" });
for (const file of ["kostky.js", "kostky.d.ts"]) cpSync(`src/generated/${file}`, `dist/generated/${file}`);

// The same for `require`, which takes a module only from Node 20.19 on.
execSync("npm exec -- tsc --emitDeclarationOnly --outDir dist/cjs", { stdio: "inherit" });
cpSync("src/generated/kostky.d.ts", "dist/cjs/generated/kostky.d.ts");
writeFileSync("dist/cjs/package.json", '{ "type": "commonjs" }\n');
await build({ entryPoints: ["dist/node.js"], outdir: "dist/cjs", bundle: true, platform: "node", target: "node20" });
