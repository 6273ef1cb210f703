// From a tabletop's tokens to Kostky's characters and distances.
import { freeName, type Table } from "./tables.js";

export type Game = "nwod" | "k6";

export interface Token {
  /** What the host knows it by. Changes come back under this. */
  id: string;
  name: string;
  /** In metres: across, down and up. */
  place: [x: number, y: number, z: number];
  /** As a fighter of a scenario. */
  sheet: Table;
  /** The metres to another place, where the host has its own way to measure. */
  metresTo?(place: Token["place"]): number;
}

/** DrD k6 measures in rounds of running, and names no metres. This is our guess at one. */
export const METRES_A_ROUND = 20;

const UNITS: [RegExp, number][] = [
  [/^(m|metr\p{L}*|meters?)$/u, 1],
  [/^(km|kilomet\p{L}*)$/u, 1000],
  [/^(ft|feet|foot|'|stop[ay]?)$/u, 0.3048],
  [/^(yds?|yard\p{L}*)$/u, 0.9144],
  [/^(mi|miles?|míle|mil)$/u, 1609.344],
];

/** The metres in one unit of a map's scale, if the unit is known. */
export function metresIn(unit: string): number | undefined {
  return UNITS.find(([spelling]) => spelling.test(unit.trim().toLowerCase().replace(/\.$/, "")))?.[1];
}

/** As the host measures, or else in a straight line; to the centimetre. */
export function metresBetween(from: Token, { place }: Token): number {
  return toCentimetre(from.metresTo?.(place) ?? Math.hypot(...place.map((to, axis) => to - (from.place[axis] ?? 0))));
}

export function toCentimetre(metres: number): number {
  return Math.round(metres * 100) / 100;
}

/** To the nearest place that DrD k6 has. */
export function inRounds(metres: number, metresARound: number): number {
  return Math.round((metres / metresARound) * 4) / 4;
}

/** Their sheets with their ids, under names that differ. */
export function charactersOf(tokens: Token[]): Table[] {
  const names: string[] = [];
  return tokens.map(({ id, name, sheet }) => {
    names.push(freeName(name || "?", names));
    return { ...sheet, name: names.at(-1), id };
  });
}
