// The entry point for pages and workers.
import { loadOnce, type Source } from "./module.js";

export * from "./api.js";

/**
 * Loads the module, once. Await it before any other call, except in Node.
 *
 * @param source Where `kostky.wasm` is, if you would rather serve it yourself. Then see `kostky/slim`.
 */
export function init(source?: Source): Promise<void> {
  return loadOnce(() => source ?? unpack());
}

/** Every bundler carries a script along, but not a file that lies beside one. */
async function unpack(): Promise<ArrayBuffer> {
  const { packed } = await import("./generated/packed.js");
  const bytes = Uint8Array.from(atob(packed), (sign) => sign.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
