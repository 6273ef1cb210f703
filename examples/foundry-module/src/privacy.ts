import { type Audience, host, type ModeOption } from "./foundry.js";

/** Who may see a roll in the mode that the user has chosen, and that mode as `create` takes it. */
export function privacy(): { audience: Audience; option: ModeOption } {
  const renamed = host.game.release.generation >= 14;
  const mode = host.game.settings.get("core", renamed ? "messageMode" : "rollMode");
  return { audience: audience(mode), option: renamed ? { messageMode: mode } : { rollMode: mode } };
}

/** The recipients are set here as well, so that privacy does not rest on the name of an option. */
function audience(mode: string): Audience {
  const self = [host.game.user.id];
  const masters = host.ChatMessage.getWhisperRecipients("GM").map((user) => user.id);
  // An empty list would mean everyone.
  const whisper = masters.length > 0 ? masters : self;
  switch (mode) {
    case "publicroll":
    case "public":
    case "ic":
      return { whisper: [], blind: false };
    case "gmroll":
    case "gm":
      return { whisper, blind: false };
    case "blindroll":
    case "blind":
      return { whisper, blind: true };
    default:
      // A roll to oneself, or a mode unknown to us: that one must not go public either.
      return { whisper: self, blind: false };
  }
}
