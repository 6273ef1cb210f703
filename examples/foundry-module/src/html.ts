const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: " " };
const WORD_JOINER = "\u2060";

/** HTML that shows `text` and does nothing else. */
export function asText(text: string): string {
  // Foundry finds [[rolls]] and @UUID[links] even in escaped text, so an invisible sign breaks them.
  const inert = text.replace(/@|\[(?=\[)/g, `$&${WORD_JOINER}`);
  return inert.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** What the user typed: v13 hands it over as it is, and v14 as HTML paragraphs. */
export function typedText(message: string): string {
  if (!/^\s*<p[\s>]/.test(message)) return message.trim();
  return message
    .replace(/<\/p>|<br\s*\/?>/g, " ")
    .replace(/<[^>]*>/g, "")
    .replace(/&(?:#(\d{1,5})|#x([\da-f]{1,4})|(\w+));/gi, decodeEntity)
    .trim();
}

function decodeEntity(whole: string, decimal?: string, hex?: string, name?: string): string {
  if (name) return Object.hasOwn(ENTITIES, name) ? (ENTITIES[name] ?? whole) : whole;
  return String.fromCodePoint(decimal ? Number(decimal) : parseInt(hex ?? "", 16));
}
