// The rows of the table, and the arithmetic behind them.

export const WORK = "target/bench";

export interface Row {
  measure: string;
  ours: string;
  peer?: string;
  ratio?: string;
  target?: string;
  met?: boolean;
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? NaN;
}

export function figure(value: number, unit: string): string {
  return `${value.toLocaleString("en", { maximumFractionDigits: value < 100 ? 1 : 0 })}${unit}`;
}

/** A row on which less is better, and the peer should take `factor` times as much. */
export function compared(measure: string, unit: string, ours: number, peer: number | undefined, factor: number): Row {
  const row = { measure, ours: figure(ours, unit), target: `${factor}×` };
  if (peer === undefined) return { ...row, peer: "not run" };
  return { ...row, peer: figure(peer, unit), ratio: figure(peer / ours, "×"), met: peer / ours >= factor };
}
