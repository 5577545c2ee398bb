import { stolenShareMeter } from './meters';

const stolenShare = stolenShareMeter();

export function percentile(values: number[], rank: number) {
  if (values.length === 0) throw new Error('Nothing was measured.');
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * rank) / 100) - 1];
}

export const rounded = (value: number) => Number(value.toPrecision(3));

/** Prints a figure, beside its target if it has one. A miss sets the exit code. */
export function report(what: string, value: number, unit: string, atMost?: number) {
  const missed = atMost !== undefined && !(value <= atMost);
  if (missed) process.exitCode = 1;
  const verdict = atMost === undefined ? '' : `${missed ? 'MISSED' : 'met'}: at most ${atMost}`;
  const figure = `${rounded(value)} ${unit}`;
  const share = stolenShare();
  const noise = share >= 0.05 ? `the host stole ${Math.round(share * 100)}% of the CPU` : '';
  console.log(`  ${what.padEnd(70)} ${figure.padEnd(13)} ${verdict.padEnd(21)} ${noise}`.trimEnd());
}
