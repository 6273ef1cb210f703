// Values that outlast a reload, and are the same in every tab.
import { signal, type Signal } from "@preact/signals";

/** Whether the browser has refused to keep something. */
export const isUnkept = signal(false);

export function stored<T>(name: string, usual: T, isSound: (value: unknown) => boolean): Signal<T> {
  const key = `kostky.${name}`;
  const load = (): T => {
    try {
      const value: unknown = JSON.parse(localStorage.getItem(key) ?? "null");
      return isSound(value) ? (value as T) : usual;
    } catch {
      return usual;
    }
  };
  let known = load();
  const value = signal(known);
  addEventListener("storage", (event) => event.key === key && (value.value = known = load()));
  value.subscribe((now) => {
    try {
      if (now !== known) localStorage.setItem(key, JSON.stringify((known = now)));
    } catch {
      isUnkept.value = true;
    }
  });
  return value;
}
