// The entry point: loads kostky and hooks it into Foundry.
import { advise, calc, init, odds, play, presets, roll, rollWith, simulate } from "kostky/slim";
import { METRES_A_ROUND } from "../../tabletop/src/tokens.js";
import { findCommand } from "./commands.js";
import { host } from "./foundry.js";
import { asText, typedText } from "./html.js";
import { say } from "./language.js";
import { relayCards, wireButton } from "./outcome.js";
import { rollToChat } from "./post.js";
import { run } from "./run.js";
import { getSheet, setSheet } from "./sheets.js";

export const api = { advise, calc, getSheet, odds, play, presets, roll, rollToChat, rollWith, setSheet, simulate };

// Foundry does not wait for an async hook, so loading starts at once and each use awaits it.
const loaded: Promise<void> = init(new URL("kostky.wasm", import.meta.url));
// A failure is reported below, once Foundry can show it.
loaded.catch(() => undefined);

host.Hooks.once("init", () => {
  const words = { name: "KOSTKY.MetresARound.Name", hint: "KOSTKY.MetresARound.Hint" };
  const range = { min: 1, max: 100, step: 1 };
  host.game.settings.register("kostky", "metresARound", { ...words, scope: "world", config: true, type: Number, range, default: METRES_A_ROUND });
});

host.Hooks.once("ready", () => {
  publish().catch(report);
});

host.Hooks.on("chatMessage", (_log, message) => {
  const command = findCommand(typedText(message));
  if (command) loaded.then(() => run(command)).catch(report);
  return !command;
});
host.Hooks.on("renderChatMessageHTML", (message, html) => wireButton(message, html, report));

async function publish(): Promise<void> {
  await loaded;
  relayCards(report);
  const entry = host.game.modules.get("kostky");
  if (entry) entry.api = api;
  host.Hooks.callAll("kostky.ready", api);
}

/** An error quotes what was typed, and a notification is HTML. */
function report(error: unknown): void {
  const reason = error instanceof Error ? error.message : String(error);
  host.ui.notifications.error(asText(say("Failed", { reason })));
}
