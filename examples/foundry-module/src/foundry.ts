// The few parts of Foundry that the module uses, declared by hand.
import type { FoundryRoll } from "kostky";

export interface Audience {
  /** The ids of the users who see the message; everyone, if empty. */
  whisper: string[];
  blind: boolean;
}

export interface MessageData extends Audience {
  speaker: object;
  content: string;
  rolls: object[];
  sound?: string;
}

export type ModeOption = { rollMode: string } | { messageMode: string };

export interface Foundry {
  Hooks: {
    on(hook: "chatMessage", listener: (log: unknown, message: string) => boolean): void;
    once(hook: "ready", listener: () => void): void;
    callAll(hook: string, ...args: unknown[]): void;
  };
  game: {
    release: { generation: number };
    user: { id: string };
    settings: { get(scope: "core", key: "rollMode" | "messageMode"): string };
    modules: { get(id: string): { api?: unknown } | undefined };
    i18n: { lang: string; format(key: string, data?: Record<string, string>): string };
  };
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
