// Puts this package into an example's node_modules, building its tarball first if there is none.
// It is not a listed dependency, since the lock file would pin a hash that every build changes.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const repository = fileURLToPath(new URL("../../..", import.meta.url));
const destination = resolve("node_modules/kostky");

/** @returns {string | undefined} */
function newestTarball() {
  const folder = join(repository, "target", "npm");
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => /^kostky-.*\.tgz$/.test(name))
    .map((name) => join(folder, name))
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs)[0];
}

if (!newestTarball()) execFileSync("cargo", ["xtask", "npm"], { cwd: repository, stdio: "inherit" });
const tarball = newestTarball();
if (!tarball) throw new Error("`cargo xtask npm` left no tarball in target/npm");

rmSync(destination, { recursive: true, force: true });
mkdirSync(destination, { recursive: true });
execFileSync("tar", ["-xzf", "-", "--strip-components=1"], { cwd: destination, input: readFileSync(tarball) });
