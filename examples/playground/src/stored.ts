// Values that outlast a reload.
import { signal, type Signal } from "@preact/signals";

const PREFIX = "kostky.";

/** Whether the browser has refused to keep something. */
export const isUnkept = signal(false);

/** Storage is named and not passed, since a browser that forbids it throws as soon as it is looked at. */
type Place = "localStorage" | "sessionStorage";

export function load(name: string, place: Place = "localStorage"): unknown {
  try {
    return JSON.parse(globalThis[place].getItem(PREFIX + name) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Says whether it was kept. `undefined` takes it away. */
export function keep(name: string, value: unknown, place: Place = "localStorage"): boolean {
  try {
    if (value === undefined) globalThis[place].removeItem(PREFIX + name);
    else globalThis[place].setItem(PREFIX + name, JSON.stringify(value));
    return true;
  } catch {
    isUnkept.value = true;
    return false;
  }
}

/** The names of all that every tab shares. */
export function keptNames(): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

export function onKeptElsewhere(listener: (name: string) => void): void {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && listener(key.slice(PREFIX.length)));
}

/** One that is the same in every tab. */
export function shared<T>(name: string, usual: T, isSound: (value: unknown) => boolean): Signal<T> {
  const read = (): T => [load(name), usual].find(isSound) as T;
  let known = read();
  const value = signal(known);
  onKeptElsewhere((changed) => changed === name && (value.value = known = read()));
  value.subscribe((now) => void (now !== known && keep(name, (known = now))));
  return value;
}

/** One that is a tab's own. A new tab begins where the last one to change it left off. */
export function ofThisTab<T>(name: string, usual: T, isSound: (value: unknown) => boolean): Signal<T> {
  const first = [load(name, "sessionStorage"), load(name), usual].find(isSound) as T;
  const value = signal(first);
  value.subscribe((now) => void (keep(name, now, "sessionStorage") && now !== first && keep(name, now)));
  return value;
}

export function freshId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}
