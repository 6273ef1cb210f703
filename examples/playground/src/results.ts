// Lays out what `odds` and `roll` return.
import { measureLabel, type Odds, type Rolled, type Scenario } from "kostky";
import { chanceRow, histogram, key, type Series } from "./charts.js";
import { el } from "./dom.js";
import { decimal } from "./format.js";
import { language, say } from "./words.js";

export function needsDice(odds: Odds): boolean {
  return Object.keys(odds.measures).length > 0;
}

export function methodOf(odds: Odds): string {
  if (!needsDice(odds)) return say("noDice");
  const trials = odds.trials ?? odds.compared?.odds.trials;
  return trials ? `${say("simulated")} ${decimal(trials)}.` : say("exact");
}

export function oddsView(odds: Odds): HTMLElement[] {
  const versions = odds.compared ? [odds, odds.compared.odds] : [odds];
  const names: string[] = odds.compared?.labels ?? [""];
  const chances = el("table", { class: "chances" });
  const histograms = el("div", { class: "histograms" });
  for (const [name, { label, yes_no }] of Object.entries(odds.measures)) {
    const series = versions.flatMap(({ measures }, index): Series[] => {
      const measure = measures[name];
      return measure ? [{ name: names[index] ?? "", measure }] : [];
    });
    if (yes_no) chances.append(chanceRow(label, series));
    else histograms.append(histogram(label, series));
  }
  const values = Object.keys(odds.values).map((name): [string, string] => {
    const each = versions.map((version) => version.values[name] ?? "–");
    return [name, each.map((value) => (typeof value === "number" ? decimal(value) : value)).join(" / ")];
  });
  const parts = [key(odds.compared?.labels ?? []), tiles(odds.kind, values), histograms, chances];
  return [...parts.filter((part) => part.hasChildNodes()), ...working(versions, names)];
}

function working(versions: Odds[], names: string[]): HTMLElement[] {
  const lines = versions.flatMap((version, index) => {
    const paragraphs = version.working.map((line) => el("p", {}, line));
    return names[index] && paragraphs.length > 0 ? [el("h3", {}, names[index]), ...paragraphs] : paragraphs;
  });
  if (lines.length === 0) return [];
  const details = el("details", {}, el("summary", {}, say("working")), ...lines);
  details.open = !versions.some(needsDice);
  return [details];
}

export function storyView(rolled: Rolled): HTMLElement[] {
  const outcome = Object.entries(rolled.measures).map(([name, value]): [string, string] => [
    name,
    rolled.yes_no.includes(name) ? say(value ? "yes" : "no") : decimal(value),
  ]);
  return [tiles(rolled.kind, outcome), ...rolled.story.map(({ depth, text }) => el("p", { class: `depth-${depth}` }, text))];
}

function tiles(kind: string, entries: [name: string, text: string][]): HTMLElement {
  const title = (name: string): string => measureLabel(kind as Scenario["kind"], name, { lang: language() });
  return el("dl", { class: "tiles" }, ...entries.map(([name, text]) => el("div", {}, el("dt", {}, title(name)), el("dd", {}, text))));
}
