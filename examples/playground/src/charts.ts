// Charts of plain elements, so that their text scales and reads like the rest of the page.
import type { Measure } from "kostky";
import { type Bin, chanceBetween, toBins } from "./bins.js";
import { el } from "./dom.js";
import { decimal, percent } from "./format.js";
import { say } from "./words.js";

/** One measure under one set of rules. The name is empty if nothing is compared. */
export interface Series {
  name: string;
  measure: Measure;
}

const MOST_TICKS = 10;

function named(name: string, text: string): string {
  return name ? `${name}: ${text}` : text;
}

function bar(index: number, side: "width" | "height", share: number): HTMLElement {
  const element = el("i", { class: `series-${index}` });
  element.style[side] = `${share * 100}%`;
  return element;
}

function range({ from, to }: Bin): string {
  return from === to ? decimal(from) : `${decimal(from)} … ${decimal(to)}`;
}

/** A value under one set of rules, marked as in the key. */
export function marked(name: string, index: number, text: string): HTMLElement {
  return el("span", {}, el("i", { class: `series-${index}`, role: "img", "aria-label": name }), text);
}

export function key(names: string[]): HTMLElement {
  return el("p", { class: "key" }, ...names.map((name, index) => el("span", {}, el("i", { class: `series-${index}` }), name)));
}

/** A table's row for a measure that is a yes or a no. */
export function chanceRow(title: string, series: Series[]): HTMLElement {
  const bars = series.map(({ name, measure: { mean } }, index) =>
    el("div", { class: "chance", role: "img", "aria-label": named(name, percent(mean)) }, bar(index, "width", mean), percent(mean)),
  );
  return el("tr", {}, el("th", { scope: "row" }, title), el("td", {}, ...bars));
}

export function histogram(title: string, series: Series[]): HTMLElement {
  const bins = toBins(series.map(({ measure }) => measure.pmf));
  const top = Math.ceil(Math.max(...bins.flatMap((bin) => bin.chances)) * 20 - 1e-9) / 20;
  const tickEvery = Math.ceil(bins.length / (bins.some((bin) => Math.abs(bin.from) > 999) ? 4 : MOST_TICKS));
  const columns = bins.map((bin, position) =>
    el(
      "div",
      { class: "column", title: `${range(bin)}: ${bin.chances.map(percent).join(" / ")}` },
      ...bin.chances.map((chance, index) => bar(index, "height", chance / top)),
      position % tickEvery === 0 && el("span", {}, decimal(bin.from)),
    ),
  );
  const means = series.map(({ name, measure }) => decimal(measure.mean) + (name && ` (${name})`));
  const summary = `${say("mean")} ${means.join(", ")}`;
  return el(
    "figure",
    {},
    el("figcaption", {}, title, el("p", { class: "soft" }, summary)),
    el("div", { class: "plot", role: "img", "aria-label": `${title}: ${summary}` }, el("span", {}, percent(top)), ...columns),
    el("details", {}, el("summary", {}, say("numbers")), el("div", { class: "numbers", tabindex: "0" }, numbers(bins, series))),
  );
}

function numbers(bins: Bin[], series: Series[]): HTMLElement {
  const heads = [say("outcome"), ...series.flatMap(({ name }) => [named(name, say("exactly")), named(name, say("atLeast"))])];
  const rows = bins.map((bin) => {
    const chances = series.flatMap(({ measure }) => [bin.to, Infinity].map((to) => chanceBetween(measure.pmf, bin.from, to)));
    return el("tr", {}, el("th", { scope: "row" }, range(bin)), ...chances.map((chance) => el("td", {}, percent(chance))));
  });
  return el("table", {}, el("tr", {}, ...heads.map((head) => el("th", { scope: "col" }, head))), ...rows);
}
