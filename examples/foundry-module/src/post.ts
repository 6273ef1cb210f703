import { type Input, type Kind, type Options, roll, type Rolled, toFoundryRoll, toFoundryRolls } from "kostky/slim";
import { editsOf } from "../../tabletop/src/edits.js";
import type { Game, Token } from "../../tabletop/src/tokens.js";
import { card } from "./card.js";
import { host, type Outcome } from "./foundry.js";
import { language } from "./language.js";
import { privacy } from "./privacy.js";

type RollOptions = Omit<Options, "partial">;

/** Rolls any scenario or notation into the chat. The result's `state` serves the next call. */
export function rollToChat<K extends Kind = Kind>(input: Input<K>, options: RollOptions = {}): Promise<Rolled<K>> {
  return postRoll(input, options);
}

/** The same, with a button that applies the result to those of the `cast`. */
export async function postRoll<K extends Kind>(input: Input<K>, options: RollOptions, cast?: { game: Game; tokens: Token[] }): Promise<Rolled<K>> {
  const lang = options.lang ?? language();
  const rolled = roll(input, { ...options, lang });
  const edits = editsOf(cast?.tokens ?? [], rolled.changes);
  const outcome: Outcome | undefined = cast && edits.length > 0 ? { game: cast.game, edits, isApplied: false } : undefined;
  const { audience, option } = privacy();
  // Everybody sees how many rolls a private message has, and only a hit has damage.
  const rolls = audience.whisper.length > 0 ? [toFoundryRoll(rolled)] : toFoundryRolls(rolled);
  const message = {
    speaker: host.ChatMessage.getSpeaker(),
    content: card(rolled, lang, outcome !== undefined),
    // Real rolls are what dice modules animate, and what Foundry hides in a private roll.
    rolls: rolls.map((data) => host.Roll.fromData(data)),
    sound: host.CONFIG.sounds.dice,
    flags: outcome ? { kostky: { outcome: JSON.stringify(outcome) } } : {},
    ...audience,
  };
  await host.ChatMessage.create(message, option);
  return rolled;
}
