import { readFileSync } from "node:fs";

import { initFromBytes } from "./module.js";

initFromBytes(readFileSync(new URL("./generated/kostky_bg.wasm", import.meta.url)));

export * from "./index.js";
