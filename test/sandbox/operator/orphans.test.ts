import { describe } from 'vitest';
import { kinds, WatchCache } from '@/clients/kubernetes';
import { dataVolume, durableCluster, memoryCluster, test } from '../../support/fixtures';
import { problem, stopped, uids } from './checks';

const ORPHAN = { propagationPolicy: 'Orphan' };
const ANOTHER_OPERATOR = { 'app.kubernetes.io/managed-by': 'another-operator' };
const deletions = (objects) => objects.flatMap(({ metadata }) => metadata.deletionTimestamp ?? []);

describe.concurrent('children without their owner', () => {
  test.for([
    ['its StatefulSet', false],
    ['no StatefulSet', true],
  ])(
    'an orphaning delete leaves the pods and claims of a cluster with %s',
    async ([, without], { space, expect }) => {
      const storage = { volumes: [dataVolume({ cascadeDelete: true })] };
      const db = await space.launch(durableCluster({ size: 2, storage }));
      const before = await uids(db);
      if (without) {
        const set = { ...db.ref, name: 'db-0' };
        await db.edit({ paused: true });
        await db.phase('Paused');
        await space.kube.delete(kinds.statefulSet, set, ORPHAN);
        await db.waitFor(
          'no StatefulSet',
          async () => !(await space.kube.get(kinds.statefulSet, set)),
        );
      }
      await space.kube.delete(kinds.cluster, db.ref, ORPHAN);
      await db.waitFor('its deletion', async () => !(await db.get()));
      expect(await uids(db)).toEqual(before);
      expect(deletions([...(await db.pods()), ...(await db.claims())])).toEqual([]);
      expect(await db.claims()).toHaveLength(2);
    },
  );

  test('pods keep a StatefulSet that someone else has taken over', async ({ space, expect }) => {
    const db = await space.launch(memoryCluster({ size: 2 }));
    const pods = new WatchCache(space.kube, kinds.pod, { namespaces: [space.namespace] });
    const freed = new Set();
    pods.subscribe(({ object: { metadata } }) => {
      if (!metadata.ownerReferences?.length) freed.add(metadata.name);
    });
    await pods.start().synced;
    await space.kube.patch(
      kinds.statefulSet,
      { ...db.ref, name: 'db-0' },
      { metadata: { labels: ANOTHER_OPERATOR } },
    );
    await problem(db, 'ForeignObject');
    pods.stop();
    expect([[...freed], await stopped(db)]).toEqual([[], []]);
  });

  test('deleting the cluster leaves such a StatefulSet its pods', async ({ space, expect }) => {
    const db = await space.launch(memoryCluster({ size: 2 }));
    const before = await uids(db);
    const metadata = { labels: ANOTHER_OPERATOR, ownerReferences: null };
    await space.kube.patch(kinds.statefulSet, { ...db.ref, name: 'db-0' }, { metadata });
    await problem(db, 'ForeignObject');
    await db.delete();
    expect([await uids(db), deletions(await db.pods())]).toEqual([before, []]);
  });
});
