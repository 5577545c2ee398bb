import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished } from 'vitest';
import { kinds, KubeClient } from '@/clients/kubernetes';
import { privateTest as test, waitFor } from '../../support/fixtures';
import { startTestSandbox } from '../../support/test-sandbox';
import { askAt } from '../../support/wire';
import { createBareCluster } from '../../sandbox/simulator/bare-cluster';

const zoneOf = (node) => node.metadata.labels['topology.kubernetes.io/zone'];
const isReady = ({ status }) =>
  status.conditions.some((each) => each.type === 'Ready' && each.status === 'True');

test('nine nodes stand in three zones, at addresses that another sandbox does not use', async ({
  space,
}) => {
  const { kubeconfig, stop } = await startTestSandbox();
  onTestFinished(stop);
  const other = KubeClient.connect({ kubeconfig });
  const [ours, theirs] = await Promise.all(
    [space.kube, other].map((kube) => kube.list(kinds.node)),
  );
  other.close();
  const rangeOf = ([node]) => node.status.addresses[0].address.split('.', 2);

  expect(ours.map(zoneOf)).toEqual(
    ['zone-a', 'zone-b', 'zone-c'].flatMap((zone) => [zone, zone, zone]),
  );
  expect(rangeOf(ours)).not.toEqual(rangeOf(theirs));
});

test('a lost node’s pod goes silent and cannot be deleted until the node is back', async ({
  space,
}) => {
  const spread = {
    podAntiAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: [
        { topologyKey: 'kubernetes.io/hostname', labelSelector: {} },
      ],
    },
  };
  const db = await createBareCluster(space, { pod: { affinity: spread } });
  await db.settled();
  const { metadata, spec, status } = await db.podUntil('db-0', 'is ready', isReady);

  await space.control.inject({ kind: 'lose-node', node: spec.nodeName });
  expect(isReady(await space.kube.get(kinds.node, { name: spec.nodeName }))).toBe(false);
  await db.podUntil('db-0', 'is unready', (pod) => !isReady(pod));
  await expect(askAt(status.podIP, 3000, 'status')).rejects.toThrow();
  await space.kube.delete(kinds.pod, metadata);
  await db.waitFor('the others to settle', async () => (await db.record()).stable);
  expect((await db.pod('db-0')).metadata.uid).toBe(metadata.uid);

  await space.control.heal({ node: spec.nodeName });
  expect(await db.settled(4)).toMatchObject({ lostPartitions: 0, stops: [{ cause: 'node-lost' }] });
});

test('a lost zone takes its three nodes, and one deleted meanwhile registers again', async ({
  space,
}) => {
  const unready = async () => (await space.kube.list(kinds.node)).filter((node) => !isReady(node));
  await space.control.inject({ kind: 'lose-zone', zone: 'zone-b' });
  expect((await unready()).map(zoneOf)).toEqual(['zone-b', 'zone-b', 'zone-b']);

  await space.kube.delete(kinds.node, { name: 'node-b1' });
  await space.control.heal({ zone: 'zone-b' });
  expect(await unready()).toEqual([]);
  expect(await space.kube.list(kinds.node)).toHaveLength(9);
});

test('a pod on the host network answers at its node’s addresses', async ({ space }) => {
  const db = await createBareCluster(space, { size: 1, pod: { hostNetwork: true } });
  const { spec, status } = await db.podUntil('db-0', 'is ready', isReady);
  const { addresses } = (await space.kube.get(kinds.node, { name: spec.nodeName })).status;

  expect(status.podIP).toBe(status.hostIP);
  for (const { address } of addresses) expect(await askAt(address, 3000, 'node')).toBe('A0');
});

test('servers outlast a frozen and a restarted API server, and pods still start afterwards', async ({
  space,
}) => {
  const db = await createBareCluster(space);
  await db.settled();
  const { metadata, status } = await db.podUntil('db-0', 'is ready', isReady);

  await space.control.inject({ kind: 'freeze-api' });
  const pending = db.pods();
  expect(await Promise.race([pending, sleep(500, 'no answer')])).toBe('no answer');
  expect(await askAt(status.podIP, 3000, 'status')).toBe('ok');
  await space.control.heal({ kind: 'freeze-api' });
  expect(await pending).toHaveLength(3);

  await space.control.inject({ kind: 'restart-api' });
  await waitFor('the deletion', () => space.kube.delete(kinds.pod, metadata).then(() => true));
  expect(await db.settled(4)).toMatchObject({
    lostPartitions: 0,
    stops: [{ cause: 'pod-deleted' }],
  });
});
