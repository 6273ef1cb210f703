export type Pmf = [outcome: number, chance: number][];

export interface Bin {
  from: number;
  to: number;
  /** One for each series. */
  chances: number[];
}

const MOST_BINS = 36;
/** Open-ended rolls have long tails that would squeeze the rest of the chart. */
const UNSEEN_TAIL = 0.0005;

/** Columns of equal width over the outcomes that any series is likely to have. */
export function toBins(series: Pmf[]): Bin[] {
  const low = Math.min(...series.map(firstSeen));
  const high = Math.max(...series.map((pmf) => firstSeen([...pmf].reverse())));
  const width = Math.ceil((high - low + 1) / MOST_BINS);
  return Array.from({ length: Math.ceil((high - low + 1) / width) }, (_, index) => {
    const from = low + index * width;
    const to = from + width - 1;
    return { from, to, chances: series.map((pmf) => chanceBetween(pmf, from, to)) };
  });
}

/** The chance of each of `outcomes` or more. They rise, and hold all of the `pmf`'s. */
export function atLeast(pmf: Pmf, outcomes: number[]): number[] {
  const exactly = new Map(pmf);
  let sum = 0;
  return outcomes.toReversed().map((outcome) => (sum += exactly.get(outcome) ?? 0)).reverse();
}

function chanceBetween(pmf: Pmf, from: number, to: number): number {
  return pmf.reduce((sum, [outcome, chance]) => (outcome >= from && outcome <= to ? sum + chance : sum), 0);
}

function firstSeen(pmf: Pmf): number {
  let passed = 0;
  return pmf.find(([, chance]) => (passed += chance) > UNSEEN_TAIL)?.[0] ?? 0;
}
