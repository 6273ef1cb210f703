// The few parts of Foundry that the module uses, declared by hand.
import type { FoundryRoll } from "kostky/slim";
import type { Edit } from "../../tabletop/src/edits.js";
import type { Game } from "../../tabletop/src/tokens.js";

export interface Audience {
  /** The ids of the users who see the message; everyone, if empty. */
  whisper: string[];
  blind: boolean;
}

/** What a card can do to the actors. */
export interface Outcome {
  game: Game;
  edits: Edit[];
  isApplied: boolean;
}

export interface MessageData extends Audience {
  speaker: object;
  content: string;
  rolls: object[];
  sound?: string;
  flags: { kostky?: { outcome: string } };
}

export type ModeOption = { rollMode: string } | { messageMode: string };

/** Foundry merges an object into a flag's old value, and so could never drop a field. Ours are JSON texts. */
export interface Flagged {
  isOwner: boolean;
  getFlag(scope: "kostky", key: string): string | undefined;
  setFlag(scope: "kostky", key: string, value: string): Promise<unknown>;
}

export interface Actor extends Flagged {
  uuid: string;
  name: string;
  testUserPermission(user: User, level: "OWNER"): boolean;
}

export interface User {
  id: string;
}

export interface Message extends Flagged {
  id: string;
  author: User | null;
}

export interface Grid {
  size: number;
  distance: number;
  units: string;
  measurePath(waypoints: { x: number; y: number; elevation: number }[]): { distance: number };
}

export interface CanvasToken {
  name: string;
  actor: Actor | null;
  center: { x: number; y: number };
  document: { elevation: number };
}

export interface Foundry {
  Hooks: {
    on(hook: "chatMessage", listener: (log: unknown, message: string) => boolean): void;
    on(hook: "renderChatMessageHTML", listener: (message: Message, html: HTMLElement) => void): void;
    once(hook: "init" | "ready", listener: () => void): void;
    callAll(hook: string, ...args: unknown[]): void;
  };
  game: {
    release: { generation: number };
    user: { id: string; targets: Set<CanvasToken> };
    users: { activeGM: User | null };
    messages: { get(id: string): Message | undefined };
    /** The server tells a listener who has sent a packet. */
    socket: { on(name: string, listener: (packet: unknown, sender: string) => void): void; emit(name: string, packet: unknown): void };
    settings: {
      get(scope: "core", key: "rollMode" | "messageMode"): string;
      get(scope: "kostky", key: "metresARound"): number;
      register(scope: "kostky", key: "metresARound", setting: object): void;
    };
    modules: { get(id: string): { api?: unknown } | undefined };
    i18n: { lang: string; format(key: string, data?: Record<string, string>): string };
  };
  /** Without a scene, it has neither part. */
  canvas: { tokens?: { controlled: CanvasToken[] }; grid?: Grid | null };
  fromUuid(uuid: string): Promise<Actor | null>;
  ChatMessage: {
    create(data: MessageData, options: ModeOption): Promise<unknown>;
    getSpeaker(): object;
    getWhisperRecipients(name: "GM"): { id: string }[];
  };
  Roll: { fromData(data: FoundryRoll): object };
  CONFIG: { sounds: { dice: string } };
  ui: { notifications: { error(message: string): void; info(message: string): void } };
}

/** Foundry's globals. Read them at the time of use, since most are filled in after modules load. */
export const host = globalThis as unknown as Foundry;
