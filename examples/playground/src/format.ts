import { language } from "./words.js";

/** To two places, or for a small number to its first two digits. */
export function decimal(value: number): string {
  // What is left of a mean of 0 is rounding error.
  const shown = Math.abs(value) < 1e-9 ? 0 : value;
  return shown.toLocaleString(language.value, Math.abs(shown) < 0.1 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 2 });
}

/** Never rounds what can happen down to never, or what can fail up to always. */
export function percent(chance: number): string {
  const show = (value: number): string => value.toLocaleString(language.value, { style: "percent", maximumFractionDigits: 1 });
  if (chance > 0 && chance < 0.001) return `< ${show(0.001)}`;
  // The margin allows for what kostky cuts off from open-ended rolls.
  if (chance > 0.999 && chance < 1 - 1e-9) return `> ${show(0.999)}`;
  return show(chance);
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
