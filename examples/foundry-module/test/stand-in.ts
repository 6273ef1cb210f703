// A stand-in for the calls in src/foundry.ts, which runs the built module.
import { readFileSync } from "node:fs";
import type { FoundryRoll } from "kostky";
import type { Foundry, MessageData, ModeOption } from "../src/foundry.js";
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
}

export interface Table {
  messages: (MessageData & { option: ModeOption })[];
  notices: string[];
  /** Sends a chat line as this version would, and tells whether the module took it. */
  type(line: string): Promise<boolean>;
  /** Fires `ready`, and gives what the module announces. */
  ready(): Promise<typeof api>;
  entry: { api?: unknown };
}

let loads = 0;

export async function openTable(setup: Setup = {}): Promise<Table> {
  const { generation = 13, lang = "en", masters = ["gm"] } = setup;
  const { mode = generation >= 14 ? "public" : "publicroll" } = setup;
  const words = readJson<Record<string, string>>(`lang/${lang === "cs" ? "cs" : "en"}.json`);
  const messages: Table["messages"] = [];
  const notices: string[] = [];
  const entry = {};
  let onChat: (log: unknown, message: string) => boolean;
  let onReady: () => void;
  let announce: (published: typeof api) => void;
  let answered = (): void => undefined;
  const notify = (text: string): void => {
    notices.push(text);
    answered();
  };

  const foundry: Foundry = {
    Hooks: {
      on: (_hook, listener) => (onChat = listener),
      once: (_hook, listener) => (onReady = listener),
      callAll: (hook, published) => hook === "kostky.ready" && announce(published as typeof api),
    },
    game: {
      release: { generation },
      user: { id: "player" },
      settings: {
        get(_scope, key) {
          if (key !== (generation >= 14 ? "messageMode" : "rollMode")) throw new Error(`no setting ${key}`);
          return mode;
        },
      },
      modules: { get: (id) => (id === readJson<{ id: string }>("module.json").id ? entry : undefined) },
      i18n: { lang, format: (key, data) => (words[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => data?.[name] ?? "") },
    },
    ChatMessage: {
      async create(data, option) {
        messages.push({ ...data, option });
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

  return {
    messages,
    notices,
    entry,
    async type(line) {
      const answer = new Promise<void>((resolve) => (answered = resolve));
      const html = line.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
      const taken = !onChat({}, generation >= 14 ? `<p>${html}</p>` : line);
      if (taken) await answer;
      return taken;
    },
    ready: () =>
      new Promise((resolve) => {
        announce = resolve;
        onReady();
      }),
  };
}
