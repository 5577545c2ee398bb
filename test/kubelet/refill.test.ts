import { loadavg } from 'node:os';
import { beforeAll, describe, expect, test } from 'vitest';
import { REAL_ASD } from './lane/settings';
import { startGantry } from './support/gantry';
import { eventually } from './support/kubernetes';
import { filledCluster, NOTHING_WRONG } from './support/writer';

const MIGRATE_THREADS = ['get-config:context=service', 'migrate-threads'] as const;

function describeLatency(milliseconds: number[]) {
  const sorted = milliseconds.toSorted((a, b) => a - b);
  const at = (share) => sorted[Math.floor((sorted.length - 1) * share)].toFixed(1);
  return `${sorted.length} writes, p50 ${at(0.5)} ms, p99 ${at(0.99)} ms, worst ${at(1)} ms`;
}

// Prints the times and judges none: they depend on the machine.
describe.runIf(REAL_ASD)('fastRefill on the real server', { timeout: 3_600_000 }, () => {
  beforeAll(startGantry);

  test('loses no record, and restores the settings afterwards', async (t) => {
    const spec = { size: 3, aerospikeConfig: { service: {} } };
    const { cluster, writer } = await filledCluster(t, spec, 100_000);

    for (const fastRefill of [true, false, true, false]) {
      await cluster.change({ fastRefill });
      const [began, failedBefore] = [Date.now(), writer.counts.failed];
      const latencies = await writer.during(() => cluster.operate('WarmRestart'));
      console.log(
        `fastRefill ${fastRefill}: ${(Date.now() - began) / 1000} s, ` +
          `${describeLatency(latencies)}, ${writer.counts.failed - failedBefore} failed, ` +
          `load ${loadavg()[0].toFixed(1)}`,
      );
      expect(await writer.check()).toEqual(NOTHING_WRONG);
      await eventually(async () =>
        expect(await cluster.values(...MIGRATE_THREADS)).toEqual(['1', '1', '1']),
      );
    }
  });
});
