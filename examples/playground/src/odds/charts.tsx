// Charts of plain elements, so that their text scales and reads like the rest of the page.
import type { Measure } from "kostky/slim";
import type { VNode } from "preact";
import { Fold } from "../form/controls.js";
import { decimal, percent } from "../format.js";
import { say } from "../words.js";
import { atLeast, type Bin, toBins } from "./bins.js";

/** One measure in one version. The name is empty if nothing is compared. */
export interface Series {
  name: string;
  measure: Measure;
}

const MOST_TICKS = 10;

function named(name: string, text: string): string {
  return name ? `${name}: ${text}` : text;
}

function range({ from, to }: Bin): string {
  return from === to ? decimal(from) : `${decimal(from)} … ${decimal(to)}`;
}

export function Swatch({ index, name }: { index: number; name?: string }): VNode {
  return <i class={`series series-${index % 6}`} role={name ? "img" : undefined} aria-label={name} />;
}

/** A table's row for a measure that is a yes or a no. */
export function ChanceRow({ title, series }: { title: string; series: Series[] }): VNode {
  return (
    <tr>
      <th scope="row">{title}</th>
      <td>
        {series.map(({ name, measure: { mean } }, index) => (
          <div class="chance" role="img" aria-label={named(name, percent(mean))}>
            <i class={`series series-${index % 6}`} style={{ width: `${mean * 100}%` }} />
            {percent(mean)}
          </div>
        ))}
      </td>
    </tr>
  );
}

export function Histogram({ title, series }: { title: string; series: Series[] }): VNode {
  const bins = toBins(series.map(({ measure }) => measure.pmf));
  const top = Math.ceil(Math.max(...bins.flatMap((bin) => bin.chances)) * 20 - 1e-9) / 20;
  const tickEvery = Math.ceil(bins.length / (bins.some((bin) => Math.abs(bin.from) > 99) ? 4 : MOST_TICKS));
  const summary = `${say("mean")} ${series.map(({ name, measure }) => decimal(measure.mean) + (name && ` (${name})`)).join("; ")}`;
  return (
    <figure>
      <figcaption>{title}<p class="soft">{summary}</p></figcaption>
      <div class="plot" role="img" aria-label={`${title}: ${summary}`}>
        <span>{percent(top)}</span>
        {bins.map((bin, position) => (
          <div class="column" title={`${range(bin)}: ${bin.chances.map(percent).join(" / ")}`}>
            {bin.chances.map((chance, index) => <i class={`series series-${index % 6}`} style={{ height: `${(chance / top) * 100}%` }} />)}
            {position % tickEvery === 0 && <span>{decimal(bin.from)}</span>}
          </div>
        ))}
      </div>
      <Fold title={say("numbers")}><Numbers series={series} /></Fold>
    </figure>
  );
}

/** Every outcome has its own row, however many there are. */
function Numbers({ series }: { series: Series[] }): VNode {
  const outcomes = [...new Set(series.flatMap(({ measure }) => measure.pmf.map(([outcome]) => outcome)))].sort((a, b) => a - b);
  const columns = series.flatMap(({ name, measure: { pmf } }) => {
    const exactly = new Map(pmf);
    return [
      { head: named(name, say("exactly")), chances: outcomes.map((outcome) => exactly.get(outcome) ?? 0) },
      { head: named(name, say("atLeast")), chances: atLeast(pmf, outcomes) },
    ];
  });
  return (
    <div class="numbers" tabIndex={0}>
      <table>
        <thead><tr><th scope="col">{say("outcome")}</th>{columns.map(({ head }) => <th scope="col">{head}</th>)}</tr></thead>
        <tbody>
          {outcomes.map((outcome, at) => <tr><th scope="row">{decimal(outcome)}</th>{columns.map(({ chances }) => <td>{percent(chances[at] ?? 0)}</td>)}</tr>)}
        </tbody>
      </table>
    </div>
  );
}
