import { expect, onTestFinished } from 'vitest';
import { memoryCluster, privateTest, waitFor } from '@/test/support/fixtures';

const PODS = ['db-0-0', 'db-0-1', 'db-0-2', 'db-0-3'];
const ONE_RESTART = /^gantry_restarts_total\{kind="\w+"\} 1$/m;

const metricsOf = async (gantry) => (await fetch(`${gantry.url}/metrics`)).text();
const isLeading = async (gantry) => (await metricsOf(gantry)).includes('\ngantry_leader 1');

/** Two replicas, and a cluster whose only data is in memory, one pod into a rolling restart. */
async function midRestart({ sandbox, space }, kind) {
  const leader = await sandbox.startGantry({ role: 'operator' });
  await waitFor('a leader', () => isLeading(leader));
  const standby = await sandbox.startGantry({ role: 'operator' });
  onTestFinished(() => Promise.all([leader.stop(), standby.stop()]));
  const cluster = await space.launch(memoryCluster({ size: PODS.length }));
  expect(await isLeading(standby)).toBe(false);

  // The first migration lasts until the test has struck, however slow the machine is.
  await space.pace({ migrationMs: 3_600_000 });
  await cluster.edit({ operations: [{ id: 'roll', kind }] });
  await cluster.waitFor('the first stop', async () => (await cluster.record()).stops.length > 0);
  return { leader, standby, cluster, goOn: () => space.pace({ migrationMs: 400 }) };
}

async function expectEachPodRestartedOnce(cluster) {
  await cluster.until(
    'the end',
    ({ phase, operationStatus }) => phase === 'Completed' && operationStatus?.phase === 'Completed',
  );
  const { stops, lostPartitions, maxNodesOut } = await cluster.record();
  expect(stops.map(({ pod }) => pod).sort()).toEqual(PODS);
  expect({ lostPartitions, maxNodesOut }).toEqual({ lostPartitions: 0, maxNodesOut: 1 });
}

privateTest('the standby finishes a restart after SIGTERM', async ({ sandbox, space }) => {
  const { leader, standby, cluster, goOn } = await midRestart({ sandbox, space }, 'PodRestart');
  await leader.stop('SIGTERM');
  await goOn();
  await expectEachPodRestartedOnce(cluster);
  const metrics = await metricsOf(standby);
  expect(metrics).toMatch(/^gantry_restarts_total\{kind="\w+"\} 3$/m);
  expect(metrics).toMatch(/^gantry_pass_duration_seconds_count\{result="ok"\} [1-9]/m);
  expect(metrics).toMatch(/^gantry_clusters\{phase="Completed"\} 1$/m);
});

privateTest('the standby finishes a restart after a kill', async ({ sandbox, space }) => {
  const { leader, cluster, goOn } = await midRestart({ sandbox, space }, 'WarmRestart');
  await leader.stop('SIGKILL');
  await goOn();
  await expectEachPodRestartedOnce(cluster);
});

privateTest(
  'a frozen leader that is resumed leaves the restart to its successor',
  async ({ sandbox, space }) => {
    const { leader, standby, cluster, goOn } = await midRestart({ sandbox, space }, 'PodRestart');
    // Frozen before Kubernetes has answered, it would time that request out and not count it.
    await waitFor('the first restart to be counted', async () =>
      ONE_RESTART.test(await metricsOf(leader)),
    );
    leader.signal('SIGSTOP');
    await goOn();
    await cluster.waitFor(
      "the successor's first stop",
      async () => (await cluster.record()).stops.length > 1,
    );
    leader.signal('SIGCONT');
    await expectEachPodRestartedOnce(cluster);
    expect([await isLeading(leader), await isLeading(standby)]).toEqual([false, true]);
    expect(await metricsOf(leader)).toMatch(ONE_RESTART);
  },
);
