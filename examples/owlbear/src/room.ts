// The fight, which everybody in the room shares through its metadata.
import OBR, { type Metadata } from "@owlbear-rodeo/sdk";
import { signal } from "@preact/signals";
import { pack, unpack } from "./packing.js";
import { say, Trouble } from "./words.js";

const KEY = "kostky/fight";

/** As a saved play. */
export const fight = signal<string | undefined>(undefined);
export const notice = signal("");

/** What the room had when we last heard, and what we have sent since. */
let heard: string | undefined;
let sent: (string | undefined)[] = [];
/** Packing takes a moment, and changes must keep their order. */
let queue = Promise.resolve();

export function report(error: unknown): void {
  notice.value = error instanceof Trouble ? error.message : say("refused");
}

function inTurn(work: () => Promise<void>): Promise<void> {
  return (queue = queue.then(work).catch(report));
}

async function hear(metadata: Metadata): Promise<void> {
  const packed = typeof metadata[KEY] === "string" ? metadata[KEY] : undefined;
  if (packed === heard) return;
  heard = packed;
  const own = sent.indexOf(packed);
  // After another's change, the echoes of ours are news again.
  sent = own < 0 ? [] : sent.slice(own + 1);
  if (own >= 0) return;
  fight.value = packed && (await unpack(packed).catch(() => Promise.reject(new Trouble(say("damaged")))));
}

export async function joinRoom(): Promise<void> {
  OBR.room.onMetadataChange((metadata) => void inTurn(() => hear(metadata)));
  await inTurn(async () => hear(await OBR.room.getMetadata()));
}

export function share(saved: string | undefined): Promise<void> {
  fight.value = saved;
  return inTurn(async () => {
    const small = saved === undefined ? { packed: undefined, isWhole: true } : await pack(saved);
    if (!small) throw new Trouble(say("tooLarge"));
    notice.value = small.isWhole ? "" : say("shortened");
    sent.push(small.packed);
    await OBR.room.setMetadata({ [KEY]: small.packed });
  });
}
