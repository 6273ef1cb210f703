// The card's button, which applies a result to the actors and takes it back.
import { edited, reversed } from "../../tabletop/src/edits.js";
import { type Flagged, host, type Outcome } from "./foundry.js";
import { say } from "./language.js";
import { getSheet, setSheet } from "./sheets.js";

function outcomeOf(message: Flagged): Outcome | undefined {
  return JSON.parse(message.getFlag("kostky", "outcome") ?? "null") ?? undefined;
}

/** Foundry draws the card again whenever its flags change. */
export function wireButton(message: Flagged, html: HTMLElement, report: (error: unknown) => void): void {
  const [button, outcome] = [html.querySelector<HTMLButtonElement>(".kostky-apply"), outcomeOf(message)];
  if (!button || !outcome) return;
  button.textContent = say(outcome.isApplied ? "Undo" : "Apply");
  button.hidden = !message.isOwner;
  button.addEventListener("click", () => {
    button.disabled = true;
    void toggle(message, outcome).catch(report).finally(() => (button.disabled = false));
  });
}

/** Every sheet is changed, or none. */
async function toggle(message: Flagged, outcome: Outcome): Promise<void> {
  const { game, edits, isApplied } = outcome;
  const each = (isApplied ? edits.map(reversed) : edits).map(async (edit) => {
    const actor = await host.fromUuid(edit.id);
    if (!actor) throw new Error(say("Gone"));
    if (!actor.isOwner) throw new Error(say("NotYours", { name: actor.name }));
    const sheet = edited(getSheet(actor, game), edit);
    if (!sheet) throw new Error(say("Changed", { name: actor.name }));
    return { actor, sheet };
  });
  for (const { actor, sheet } of await Promise.all(each)) await setSheet(actor, game, sheet);
  await message.setFlag("kostky", "outcome", JSON.stringify({ ...outcome, isApplied: !isApplied }));
}
