// The entry point for those who serve `kostky.wasm` themselves. It brings no copy of it.
import { loadOnce, type Source } from "./module.js";

export * from "./api.js";

/** Loads the module from `source`, once. Await it before any other call. */
export function init(source: Source): Promise<void> {
  return loadOnce(() => source);
}
