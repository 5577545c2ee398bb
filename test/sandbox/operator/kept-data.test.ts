import { describe } from 'vitest';
import { kinds, WatchCache } from '@/clients/kubernetes';
import {
  dataVolume,
  durableCluster,
  fileNamespace,
  memoryCluster,
  memoryNamespace,
  test,
} from '../../support/fixtures';
import { ask, problem, uids } from './checks';

const holding = (...namespaces) => ({ aerospikeConfig: { namespaces } });
const cascading = (cascadeDelete) => ({ storage: { volumes: [dataVolume({ cascadeDelete })] } });
const claimDeletions = async (db) =>
  (await db.claims()).map(({ metadata }) => metadata.deletionTimestamp);
const heldOrCompleted = (db) =>
  db.until('a verdict', ({ phase, dataLoss }) => dataLoss ?? phase === 'Completed');
const holdsOf = async (db) =>
  (await db.claims()).map(({ metadata }) => metadata.annotations['acko.io/holds']);

describe.concurrent('records on a volume whose server is away', () => {
  test('deleting the pod does not release a held change', async ({ space, expect }) => {
    const [kept, dropped] = [fileNamespace('kept', 1), fileNamespace('dropped', 1)];
    const db = await space.launch(durableCluster({ size: 1, ...holding(kept, dropped) }));
    await db.edit(holding(kept));
    const { id } = (await problem(db, 'HeldForConsent')).status.dataLoss;

    const [before] = await uids(db);
    await space.kube.delete(kinds.pod, { ...db.ref, name: 'db-0-0' });
    const { status } = await db.until('a new pod that serves', async ({ pods }) => {
      const [{ metadata, status }] = await db.pods();
      const { podIP, nodeID } = pods['db-0-0'];
      return metadata.uid !== before && status.containerStatuses[0].ready && nodeID && podIP;
    });
    expect(await ask(db, 'db-0-0', 'namespaces')).toContain('dropped');
    expect(status.dataLoss.accepted).toBe(false);

    await db.annotate({ 'acko.io/accept-data-loss': id });
    await db.completed();
    expect(await ask(db, 'db-0-0', 'namespaces')).toBe('kept');
  });

  test('a cluster that is made again without the records of its kept claims is held', async ({
    space,
    expect,
  }) => {
    const base = { size: 1, storage: { volumes: [dataVolume({ wipeMethod: 'deleteFiles' })] } };
    const onDisk = durableCluster({ ...base, ...holding(fileNamespace('orders', 1)) });
    const inMemory = durableCluster({ ...base, ...holding(memoryNamespace('orders', 1)) });
    const db = await space.launch(onDisk);
    await db.delete();
    await space.create(inMemory);
    const { status } = await heldOrCompleted(db);
    expect(status.phaseReason).toMatch(/Held for consent.*orders/);
    expect([await db.pods(), await holdsOf(db)]).toEqual([[], ['orders']]);

    await db.annotate({ 'acko.io/accept-data-loss': status.dataLoss.id });
    await db.completed();
    expect(await holdsOf(db)).toEqual(['']);
  });

  test.for([
    ['was deleted', false, async () => {}],
    [
      'was told to keep them while paused',
      true,
      (db) => db.edit({ paused: true, ...cascading(false) }),
    ],
  ])(
    'deleting a held cluster leaves the claims of one that %s',
    async ([, cascadeDelete, prepare], { space, expect }) => {
      const db = await space.launch(
        durableCluster({
          size: 1,
          ...cascading(cascadeDelete),
          ...holding(fileNamespace('orders', 1)),
        }),
      );
      await prepare(db, space);
      await db.delete();
      await space.create(
        durableCluster({ size: 1, ...cascading(true), ...holding(fileNamespace('other', 1)) }),
      );
      await problem(db, 'HeldForConsent');
      await db.delete();
      expect(await claimDeletions(db)).toEqual([undefined]);
    },
  );

  test.for(['marked', 'unmarked'])(
    'so does deleting one that has never run on %s claims',
    async (marks, { space, expect }) => {
      const spec = { size: 1, ...holding(fileNamespace('orders', 1)) };
      const db = await space.launch(durableCluster(spec));
      await db.delete();
      const [{ metadata }] = await db.claims();
      if (marks === 'unmarked') {
        // As after a finalizer that was removed by hand, from a cluster with `cascadeDelete`.
        const annotations = { 'acko.io/left-by': null, 'acko.io/cascade-delete': 'true' };
        await space.kube.patch(kinds.persistentVolumeClaim, metadata, {
          metadata: { annotations },
        });
        const aged = Date.parse(metadata.creationTimestamp) + 1000;
        await db.waitFor('the next second, since timestamps have no less', () => Date.now() > aged);
      }
      const podSpec = { nodeSelector: { pool: 'none' } };
      await space.create(durableCluster({ ...spec, ...cascading(true), podSpec }));
      await problem(db, 'Unschedulable');
      await db.delete();
      expect(await claimDeletions(db)).toEqual([undefined]);
    },
  );

  test('a refused spec that says to keep the claims is not overruled by the one before', async ({
    space,
    expect,
  }) => {
    const db = await space.launch(durableCluster({ size: 2, ...cascading(true) }));
    await db.edit({ paused: true, ...cascading(false) });
    await space.kubectl(['scale', 'asc/db', '--replicas=1']);
    await problem(db, 'InvalidSpec');
    await db.delete();
    expect(await claimDeletions(db)).toEqual([undefined, undefined]);
  });

  test('the same cluster is made again without a hold, at mixed factors', async ({
    space,
    expect,
  }) => {
    const manifest = durableCluster({
      size: 2,
      ...holding(fileNamespace('once', 1), fileNamespace('twice', 2)),
    });
    const db = await space.launch(manifest);
    await db.delete();
    await space.create(manifest);
    const { status } = await heldOrCompleted(db);
    expect(status.dataLoss).toBeUndefined();
  });
});

test('a status with a pod in hand never says Completed', async ({ space, expect }) => {
  const db = await space.launch(memoryCluster({ size: 2 }));
  const cache = new WatchCache(space.kube, kinds.cluster, { namespaces: [space.namespace] });
  const phases = new Set();
  cache.subscribe(({ object: { status } }) => status.podsInHand && phases.add(status.phase));
  await cache.start().synced;
  await db.edit({ operations: [{ kind: 'WarmRestart', id: 'op', podList: ['db-0-0'] }] });
  await db.until('its end', (status) => status.operationStatus?.endTime && !status.podsInHand);
  cache.stop();
  expect([...phases]).toEqual(['RollingRestart']);
});
