// A saved play or some sheets, made small enough for a room's metadata.

/** A room has 16 kB for all of its extensions. */
export const MOST_CHARACTERS = 12_000;
export const MOST_FOR_SHEETS = 3000;

async function through(stream: CompressionStream | DecompressionStream, bytes: BlobPart): Promise<Response> {
  return new Response(new Blob([bytes]).stream().pipeThrough(stream));
}

export async function gzipped(value: unknown): Promise<string> {
  const bytes = await (await through(new CompressionStream("gzip"), JSON.stringify(value))).arrayBuffer();
  return btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
}

/** Leaves out the earliest rounds, with their story and their undo, until it fits. Nothing, if not even one does. */
export async function pack(saved: string): Promise<{ packed: string; isWhole: boolean } | undefined> {
  const fight = JSON.parse(saved) as { play: { rounds: unknown[] } };
  const { rounds } = fight.play;
  for (let kept = rounds.length; kept > 0; kept = Math.floor(kept * 0.75)) {
    fight.play.rounds = rounds.slice(-kept);
    const packed = await gzipped(fight);
    if (packed.length <= MOST_CHARACTERS) return { packed, isWhole: kept === rounds.length };
  }
  return undefined;
}

export async function unpack(packed: string): Promise<string> {
  return (await through(new DecompressionStream("gzip"), Uint8Array.from(atob(packed), (sign) => sign.charCodeAt(0)))).text();
}
