// Lays out what `odds` and `roll` return.
import { measureLabel, type Odds, type Rolled, type Scenario } from "kostky";
import { chanceRow, histogram, key, marked, type Series } from "./charts.js";
import { type Child, el } from "./dom.js";
import { decimal } from "./format.js";
import { language, say } from "./words.js";

type Tile = [name: string, ...value: Child[]];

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
  const values = Object.keys(odds.values).map((name): Tile => {
    const each = versions.map(({ values }) => values[name] ?? "–").map((value) => (typeof value === "number" ? decimal(value) : value));
    return [name, ...(odds.compared ? each.map((text, index) => marked(names[index] ?? "", index, text)) : each)];
  });
  // Kostky lists first what matters most, such as who wins a fight.
  const charts = Object.values(odds.measures)[0]?.yes_no ? [chances, histograms] : [histograms, chances];
  const parts = [key(odds.compared?.labels ?? []), tiles(odds.kind, values), ...charts];
  const notes = [...odds.warnings.map(({ message }) => message), ...odds.assumed].map((text) => el("p", {}, text));
  return [...parts.filter((part) => part.hasChildNodes()), ...notes, ...working(versions, names)];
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
  const outcome = Object.entries(rolled.measures).map(([name, value]): Tile => [
    name,
    rolled.yes_no.includes(name) ? say(value ? "yes" : "no") : decimal(value),
  ]);
  return [tiles(rolled.kind, outcome), ...rolled.story.map(({ depth, text }) => el("p", { class: `depth-${depth}` }, text))];
}

function tiles(kind: string, entries: Tile[]): HTMLElement {
  const title = (name: string): string => measureLabel(kind as Scenario["kind"], name, { lang: language() });
  return el("dl", { class: "tiles" }, ...entries.map(([name, ...value]) => el("div", {}, el("dt", {}, title(name)), el("dd", {}, ...value))));
}
