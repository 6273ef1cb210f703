// The entry point for Node, which needs no `init`. It reads no file, so it can be bundled.
import { gunzipSync } from "node:zlib";
import { packed } from "./generated/packed.js";
import { initFromBytes } from "./module.js";

initFromBytes(gunzipSync(Buffer.from(packed, "base64")));

export * from "./index.js";
