// The card's button, which applies a result to the actors and takes it back.
import { edited, reversed } from "../../tabletop/src/edits.js";
import { read } from "../../tabletop/src/tables.js";
import { type Actor, host, type Message, type Outcome, type User } from "./foundry.js";
import { say } from "./language.js";
import { checkSheet, getSheet, setSheet } from "./sheets.js";

const SOCKET = "module.kostky";
/** What an attack does to its target. A card is its author's to write, so no more than these is taken on his word. */
const HARM = [
  "damage", "shock", "bleeding", "unconscious", "knocked_out_turns", "defense_spent", "attacked_this_turn", "attacked_last_turn",
  "hp", "max_hp", "circumstances", "serious_wounds", "poisoned", "half_paid", "counters", "timers",
];

type Report = (error: unknown) => void;

function outcomeOf(message: Message): Outcome | undefined {
  return JSON.parse(message.getFlag("kostky", "outcome") ?? "null") ?? undefined;
}

/** Foundry draws the card again whenever its flags change. */
export function wireButton(message: Message, html: HTMLElement, report: Report): void {
  const [button, outcome] = [html.querySelector<HTMLButtonElement>(".kostky-apply"), outcomeOf(message)];
  if (!button || !outcome) return;
  button.textContent = say(outcome.isApplied ? "Undo" : "Apply");
  button.hidden = !message.isOwner;
  button.addEventListener("click", () => {
    button.disabled = true;
    void press(message, outcome).catch(report).finally(() => (button.disabled = false));
  });
}

/** Only a game master may change another's actor, so a player asks the one who is there. */
async function press(message: Message, outcome: Outcome): Promise<void> {
  const actors = await Promise.all(outcome.edits.map(({ id }) => host.fromUuid(id)));
  const anothers = actors.find((actor) => actor && !actor.isOwner);
  if (!anothers) return toggle(message, outcome);
  if (!host.game.users.activeGM) throw new Error(say("NoMaster", { name: anothers.name }));
  host.game.socket.emit(SOCKET, { card: message.id, isApplied: outcome.isApplied });
}

/** The game master does what a player asks, one card at a time, and tells him if he cannot. */
export function relayCards(report: Report): void {
  let queue = Promise.resolve();
  const serve = async (packet: unknown, sender: string): Promise<void> => {
    const message = host.game.messages.get(String(read(packet, ["card"])));
    const outcome = message && outcomeOf(message);
    // A second press before the card is drawn again asks for what has been done.
    if (message?.author?.id === sender && outcome && outcome.isApplied === read(packet, ["isApplied"])) await toggle(message, outcome, message.author);
  };
  host.game.socket.on(SOCKET, (packet, sender) => {
    const { user, users, socket } = host.game;
    if (read(packet, ["to"]) === user.id && sender === users.activeGM?.id) report(read(packet, ["refusal"]));
    const refuse = (error: unknown): void => socket.emit(SOCKET, { to: sender, refusal: error instanceof Error ? error.message : String(error) });
    if (users.activeGM?.id === user.id) queue = queue.then(() => serve(packet, sender)).catch(refuse);
  });
}

/** Every sheet is changed, or none. */
async function toggle(message: Message, outcome: Outcome, asker?: User): Promise<void> {
  const { game, edits, isApplied } = outcome;
  const isAllowed = (actor: Actor, field: string): boolean => !asker || actor.testUserPermission(asker, "OWNER") || HARM.includes(field);
  const each = (isApplied ? edits.map(reversed) : edits).map(async (edit) => {
    const actor = await host.fromUuid(edit.id);
    if (!actor || !["nwod", "k6"].includes(game)) throw new Error(say("Gone"));
    if (!Object.keys(edit.after).every((field) => isAllowed(actor, field))) throw new Error(say("NotYours", { name: actor.name }));
    const sheet = edited(getSheet(actor, game), edit);
    if (!sheet) throw new Error(say("Changed", { name: actor.name }));
    checkSheet(actor, game, sheet);
    return { actor, sheet };
  });
  for (const { actor, sheet } of await Promise.all(each)) await setSheet(actor, game, sheet);
  await message.setFlag("kostky", "outcome", JSON.stringify({ ...outcome, isApplied: !isApplied }));
}
