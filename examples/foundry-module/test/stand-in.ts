// A stand-in for the calls in src/foundry.ts, which runs the built module.
import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import type { FoundryRoll } from "kostky";
import type { Actor, CanvasToken, Flagged, Foundry, MessageData, ModeOption } from "../src/foundry.js";
import type { api } from "../src/main.js";

export const MODULE = new URL("../dist/kostky/", import.meta.url);

export function readJson<T>(path: string): T {
  return JSON.parse(readFileSync(new URL(path, MODULE), "utf8")) as T;
}

export class StandInRoll {
  constructor(readonly data: FoundryRoll) {}
}

export interface Setup {
  generation?: number;
  lang?: string;
  mode?: string;
  masters?: string[];
  wasmMissing?: boolean;
  units?: string;
  /** How the scene measures a diagonal. */
  diagonals?: "exact" | "equal";
}

export interface Table {
  messages: (MessageData & Flagged & { option: ModeOption })[];
  selected: CanvasToken[];
  targets: Set<CanvasToken>;
  /** Puts a token so many squares from the corner. A square is 5 units. */
  place(name: string, x: number, y: number): CanvasToken & { actor: Actor };
  /** Draws a message, presses its button, and gives what that said. */
  press(message: Flagged): Promise<string>;
  notices: string[];
  /** The game master gets what has been sent over the socket, and the player gets his answers. */
  relay(sender?: string): Promise<void>;
  /** Sends a chat line as this version would, and tells whether the module took it. */
  type(line: string): Promise<boolean>;
  /** What the module has announced. */
  api: Promise<typeof api>;
  entry: { api?: unknown };
}

function flagged(flags: Record<string, string> = {}): Flagged {
  return { isOwner: true, getFlag: (_scope, key) => flags[key], setFlag: async (_scope, key, value) => (flags[key] = value) };
}

let loads = 0;

export async function openTable(setup: Setup = {}): Promise<Table> {
  const { generation = 13, lang = "en", masters = ["gm"], units = "m" } = setup;
  const { mode = generation >= 14 ? "public" : "publicroll" } = setup;
  const words = readJson<Record<string, string>>(`lang/${lang === "cs" ? "cs" : "en"}.json`);
  const messages: Table["messages"] = [];
  const notices: string[] = [];
  const entry = {};
  const [selected, targets, actors, settings] = [[], new Set<CanvasToken>(), new Map<string, Actor>(), new Map()];
  const [packets, listeners] = [[], []];
  const measurePath = ([from, to]) => {
    const sides = [(to.x - from.x) / 20, (to.y - from.y) / 20, to.elevation - from.elevation].map(Math.abs);
    return { distance: setup.diagonals === "equal" ? Math.max(...sides) : Math.hypot(...sides) };
  };
  const hooks = { init: [], ready: [], chatMessage: [], renderChatMessageHTML: [] };
  let announce: (published: typeof api) => void;
  const announced = new Promise<typeof api>((resolve) => (announce = resolve));
  let answered = (): void => undefined;
  const notify = (text: string): void => {
    notices.push(text);
    answered();
  };

  const foundry: Foundry = {
    Hooks: {
      on: (hook, listener) => hooks[hook].push(listener),
      once: (hook, listener) => hooks[hook].push(listener),
      callAll: (hook, published) => hook === "kostky.ready" && announce(published as typeof api),
    },
    game: {
      release: { generation },
      user: { id: "player", targets },
      users: { activeGM: masters[0] ? { id: masters[0] } : null },
      messages: { get: (id) => messages[id] },
      socket: { on: (_name, listener) => listeners.push(listener), emit: (_name, packet) => packets.push(packet) },
      settings: {
        register: (_scope, key, setting) => settings.set(key, setting.default),
        get(scope, key) {
          if (scope === "kostky") return settings.get(key);
          if (key !== (generation >= 14 ? "messageMode" : "rollMode")) throw new Error(`no setting ${key}`);
          return mode;
        },
      },
      modules: { get: (id) => (id === readJson<{ id: string }>("module.json").id ? entry : undefined) },
      i18n: { lang, format: (key, data) => (words[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => data?.[name] ?? "") },
    },
    canvas: { tokens: { controlled: selected }, grid: { size: 100, distance: 5, units, measurePath } },
    fromUuid: async (uuid) => actors.get(uuid) ?? null,
    ChatMessage: {
      async create(data, option) {
        messages.push({ ...data, ...flagged(data.flags.kostky), option, id: String(messages.length), author: { id: "player" } });
        answered();
      },
      getSpeaker: () => ({ alias: "Player" }),
      getWhisperRecipients: () => masters.map((id) => ({ id })),
    },
    Roll: { fromData: (data) => new StandInRoll(data) },
    CONFIG: { sounds: { dice: "dice.wav" } },
    ui: { notifications: { error: notify, info: notify } },
  };
  // Node's own fetch reads no files.
  const fetch = async (url: URL): Promise<Response> => {
    if (setup.wasmMissing) throw new Error("not found");
    return new Response(readFileSync(url), { headers: { "content-type": "application/wasm" } });
  };
  Object.assign(globalThis, foundry, { fetch });
  // A new query makes Node run the module afresh.
  await import(new URL(`main.js?${loads++}`, MODULE).href);
  for (const listener of hooks.init) listener();
  for (const listener of hooks.ready) listener();

  return {
    messages,
    selected,
    targets,
    api: announced,
    place(name, x, y) {
      const actor = { ...flagged(), name, uuid: `Actor.${actors.size}`, testUserPermission: () => actor.isOwner };
      actors.set(actor.uuid, actor);
      return { name, actor, center: { x: x * 100, y: y * 100 }, document: { elevation: 0 } };
    },
    async press(message) {
      const button = Object.assign(new EventTarget(), { textContent: "", disabled: false });
      for (const listener of hooks.renderChatMessageHTML) listener(message, { querySelector: () => button });
      button.dispatchEvent(new Event("click"));
      while (button.disabled) await setImmediate();
      return button.textContent;
    },
    async relay(sender = "player") {
      for (const [user, from] of [[masters[0], sender], ["player", masters[0]]]) {
        foundry.game.user.id = user;
        for (const packet of packets.splice(0)) listeners.forEach((listener) => listener(packet, from));
        await setImmediate();
      }
    },
    notices,
    entry,
    async type(line) {
      const answer = new Promise<void>((resolve) => (answered = resolve));
      const html = line.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
      const taken = hooks.chatMessage.some((listener) => !listener({}, generation >= 14 ? `<p>${html}</p>` : line));
      if (taken) await answer;
      return taken;
    },
  };
}
