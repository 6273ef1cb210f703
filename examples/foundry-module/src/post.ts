import { type Input, type Kind, type Options, roll, type Rolled, toFoundryRolls } from "kostky";
import { card } from "./card.js";
import { host } from "./foundry.js";
import { language } from "./language.js";
import { privacy } from "./privacy.js";

/** Rolls any scenario or notation into the chat. The result's `state` serves the next call. */
export async function rollToChat<K extends Kind = Kind>(input: Input<K>, options: Omit<Options, "partial"> = {}): Promise<Rolled<K>> {
  const lang = options.lang ?? language();
  const rolled = roll(input, { ...options, lang });
  const { audience, option } = privacy();
  const message = {
    speaker: host.ChatMessage.getSpeaker(),
    content: card(rolled, lang),
    // Real rolls are what dice modules animate, and what Foundry hides in a private roll.
    rolls: toFoundryRolls(rolled).map((data) => host.Roll.fromData(data)),
    sound: host.CONFIG.sounds.dice,
    ...audience,
  };
  await host.ChatMessage.create(message, option);
  return rolled;
}
