import { beforeAll, describe, expect, test } from 'vitest';
import { kinds } from '@/clients/kubernetes';
import { REAL_ASD } from './lane/settings';
import { inMemory } from './support/cluster';
import { startGantry } from './support/gantry';
import { eventually, kube } from './support/kubernetes';
import { filledCluster } from './support/writer';

// The simulator counts records and stores none.
describe.runIf(REAL_ASD)('records in memory on the real server', { timeout: 3_600_000 }, () => {
  beforeAll(startGantry);

  test('every acknowledged one outlives restarts, a config change and scaling', async (t) => {
    const { cluster, writer } = await filledCluster(
      t,
      { size: 3, aerospikeConfig: { service: {} } },
      100_000,
    );
    const steps = {
      WarmRestart: () => cluster.operate('WarmRestart'),
      PodRestart: () => cluster.operate('PodRestart'),
      'config change': () =>
        cluster.change({ aerospikeConfig: { service: { 'proto-fd-max': 8000 } } }),
      'scale to 5': () => cluster.change({ size: 5 }),
      'scale to 2': () => cluster.change({ size: 2 }),
    };

    for (const [name, step] of Object.entries(steps)) {
      const before = writer.acknowledged.length;
      await writer.during(step);
      const { length } = writer.acknowledged;
      const missing = await writer.missing();
      console.log(`${name}: ${length} acknowledged, ${writer.failed} not, ${missing.length} lost`);
      expect(length, name).toBeGreaterThan(before);
      expect(missing, name).toEqual([]);
    }
  });

  test('one node with one copy grows to three with two in one edit, and shrinks', async (t) => {
    const copies = (n) => ({ namespaces: [inMemory({ 'replication-factor': n })] });
    const { cluster, writer } = await filledCluster(
      t,
      { size: 1, aerospikeConfig: copies(1) },
      10_000,
    );

    await writer.during(async () => {
      await cluster.change({ size: 3, aerospikeConfig: copies(2) });
      await cluster.change({ size: 2 });
    });
    expect(await writer.missing()).toEqual([]);
  });

  test('are lost when two pods are deleted past the gate, so the check can fail', async (t) => {
    const { cluster, writer } = await filledCluster(t, { size: 3 }, 10_000);
    const doomed = (await cluster.pods()).slice(1).map(({ metadata }) => metadata);

    await Promise.all(doomed.map((pod) => kube.delete(kinds.pod, pod)));
    await eventually(async () =>
      expect((await cluster.pod(2)).metadata.uid).not.toBe(doomed[1].uid),
    );
    await eventually(async () =>
      expect(new Set(await cluster.ask('cluster-stable:size=3'))).toEqual(
        new Set([expect.stringMatching(/^[0-9A-F]+$/)]),
      ),
    );
    expect((await writer.missing()).length).toBeGreaterThan(1000);
  });
});
