// The entry point: loads kostky and hooks it into Foundry.
import { calc, init, odds, presets, roll, rollWith, simulate } from "kostky";
import { type Command, findCommand, toInput } from "./commands.js";
import { host } from "./foundry.js";
import { asText, typedText } from "./html.js";
import { say } from "./language.js";
import { rollToChat } from "./post.js";

export const api = { calc, odds, presets, roll, rollToChat, rollWith, simulate };

// Foundry does not wait for an async hook, so loading starts at once and each use awaits it.
const loaded: Promise<void> = init(new URL("kostky.wasm", import.meta.url));
// A failure is reported below, once Foundry can show it.
loaded.catch(() => undefined);

host.Hooks.once("ready", () => void publish().catch(report));

host.Hooks.on("chatMessage", (_log, message) => {
  const command = findCommand(typedText(message));
  if (!command) return true;
  run(command).catch(report);
  return false;
});

async function publish(): Promise<void> {
  await loaded;
  const entry = host.game.modules.get("kostky");
  if (entry) entry.api = api;
  host.Hooks.callAll("kostky.ready", api);
}

async function run(command: Command): Promise<void> {
  if (command.rest === "") return host.ui.notifications.info(say(`Usage.${command.name}`));
  await loaded;
  await rollToChat(toInput(command));
}

/** An error quotes what was typed, and a notification is HTML. */
function report(error: unknown): void {
  const reason = error instanceof Error ? error.message : String(error);
  host.ui.notifications.error(asText(say("Failed", { reason })));
}
