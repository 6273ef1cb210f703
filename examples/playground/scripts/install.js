// Lets `npm start` work in a fresh checkout, without reinstalling at every start.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

if (!existsSync("../node_modules/esbuild")) execSync("npm ci --include=dev", { cwd: "..", stdio: "inherit" });
