import { readFileSync } from 'node:fs';
import { describe } from 'vitest';
import { dataVolume, durableCluster, memoryCluster, waitFor } from '../../support/fixtures';
import { test } from './rest-client';

const durable = readFileSync(new URL('../../fixtures/manifests/durable.yaml', import.meta.url));

describe.concurrent('a cluster through REST', () => {
  test('durable.yaml is created, restarted both ways, and deleted', async ({
    api,
    at,
    space,
    expect,
  }) => {
    const path = `${at.clusters}/orders`;
    const cluster = space.cluster('orders');
    const stream = await api.watch();
    const isOurs = (ref) => ref?.namespace === space.namespace;

    const created = await api.post(at.clusters, durable, { 'content-type': 'application/yaml' });
    expect(created.status).toBe(201);
    expect(created.headers.get('location')).toBe(`/api/v1${path}`);
    expect((await api.read(path)).metadata.uid).toBe(created.body.metadata.uid);
    const { cluster: summary } = await stream.next(
      'Completed',
      (event) => isOurs(event.cluster) && event.cluster.phase === 'Completed',
    );
    expect(summary).toMatchObject({ size: 3, readyPods: 3, aerospikeNamespaces: ['orders'] });

    const { items: before } = await api.read(`${path}/pods`);
    expect(before.map(({ name }) => name)).toEqual(['orders-0-0', 'orders-0-1', 'orders-0-2']);
    for (const pod of before) {
      expect(pod.nodeID).toMatch(/^[0-9A-F]+$/);
      expect(pod.configHash).toMatch(/^[0-9a-f]{64}$/);
      expect(pod).toMatchObject({
        desiredConfigHash: pod.configHash,
        zone: `zone-${pod.node.at(-2)}`,
        claims: [{ claim: `data-${pod.name}`, size: '2Gi', phase: 'Bound' }],
      });
    }

    for (const request of [
      { kind: 'WarmRestart' },
      { kind: 'PodRestart', podList: ['orders-0-1'] },
    ]) {
      const { status, body } = await api.post(`${path}/operations`, request);
      expect(status).toBe(202);
      const planned = body.plan.steps.flatMap(({ pods }) => pods);
      expect(planned.toSorted()).toEqual(request.podList ?? before.map(({ name }) => name));
      const ended = await cluster.waitFor('the operation', async () => {
        const [latest] = (await api.read(`${path}/operations`)).items;
        return latest.phase !== 'InProgress' && latest;
      });
      expect(ended).toMatchObject({ id: body.id, phase: 'Completed', completedPods: planned });
    }
    await cluster.waitFor('the same nodes, one of them in a new pod', async () => {
      const { items: after } = await api.read(`${path}/pods`);
      expect(after.map(({ nodeID }) => nodeID)).toEqual(before.map(({ nodeID }) => nodeID));
      expect(after.map(({ uid }, index) => uid === before[index].uid)).toEqual([true, false, true]);
      return true;
    });

    const deleted = await api.delete(path);
    expect(deleted).toMatchObject({ status: 202, body: { dataLoss: null } });
    expect(deleted.body.volumes.map(({ fate }) => fate)).toEqual(['kept', 'kept', 'kept']);
    await stream.next('the deletion', (event) => event.type === 'cluster-deleted' && isOurs(event));
    expect((await api.get(path)).problem).toBe('not-found');
    expect(await cluster.claims()).toHaveLength(3);
    await stream.close();
  });

  test('one operation runs at a time, can be cancelled, and never runs again', async ({
    api,
    at,
    space,
    expect,
  }) => {
    const cluster = await space.launch(memoryCluster());
    await space.fault('hang', { pod: 'db-0-0' });
    const operations = `${at.db}/operations`;
    const rivals = await Promise.all(
      ['a', 'b', 'c'].map((id) =>
        api.post(operations, { kind: 'PodRestart', id, podList: ['db-0-1'] }),
      ),
    );
    expect(rivals.map(({ problem }) => problem).sort()).toEqual([
      'operation-running',
      'operation-running',
      undefined,
    ]);

    const { id } = rivals.find(({ status }) => status === 202).body;
    await cluster.until('the operation', ({ operationStatus }) => operationStatus?.id === id);
    expect((await api.delete(`${operations}/other`)).problem).toBe('not-found');
    expect((await api.delete(`${operations}/${id}`)).status).toBe(204);
    await cluster.until('its end', ({ operationHistory }) => operationHistory?.length === 1);
    expect((await cluster.record()).stops).toEqual([]);

    expect((await api.delete(`${operations}/${id}`)).problem).toBe('operation-ended');
    expect((await api.post(operations, { kind: 'PodRestart', id })).problem).toBe(
      'operation-ended',
    );
    const unknown = await api.post(operations, {
      kind: 'PodRestart',
      podList: ['db-0-1', 'db-0-7'],
    });
    expect(unknown).toMatchObject({ status: 422, body: { errors: [{ path: 'podList[1]' }] } });
    await api.patch(at.db, { spec: { paused: true } });
    expect((await api.post(operations, { kind: 'WarmRestart' })).problem).toBe('paused');
  });

  test('a pod is replaced on new volumes, one pod at a time', async ({
    api,
    at,
    space,
    expect,
  }) => {
    const cluster = await space.launch(durableCluster());
    const uids = async () => (await cluster.claims()).map(({ metadata }) => metadata.uid);
    const before = await uids();
    expect((await api.post(`${at.db}/pods/db-0-9/replace`)).problem).toBe('not-found');

    await space.fault('hang', { pod: 'db-0-0' });
    const { status, body } = await api.post(`${at.db}/pods/db-0-1/replace`);
    expect(status).toBe(202);
    expect(body.plan.steps).toMatchObject([{ action: 'NewVolume', pods: ['db-0-1'] }]);
    expect((await api.post(`${at.db}/pods/db-0-2/replace`)).problem).toBe('replacement-running');

    await space.heal();
    await cluster.waitFor(
      'the replacement',
      async () => !(await api.read(`${at.db}/overview`)).replacingPod,
    );
    await cluster.completed();
    expect((await uids()).map((uid, index) => uid === before[index])).toEqual([true, false, true]);
    expect((await cluster.record()).lostPartitions).toBe(0);
  });

  test('a dry run of any write changes nothing', async ({ api, at, space, expect }) => {
    const cluster = await space.launch(durableCluster({ size: 2 }));
    const stored = await cluster.get();
    const answers = await Promise.all([
      api.post(`${at.clusters}?dryRun=true`, memoryCluster({}, 'other')),
      api.put(`${at.db}?dryRun=true`, durableCluster({ size: 4 })),
      api.patch(`${at.db}?dryRun=true`, { spec: { size: 5 } }),
      api.post(`${at.db}/operations?dryRun=true`, { kind: 'PodRestart' }),
      api.post(`${at.db}/pods/db-0-0/replace?dryRun=true&force=true`),
      api.delete(`${at.db}?dryRun=true`),
    ]);
    expect(answers.map(({ status }) => status)).toEqual([201, 200, 200, 202, 202, 202]);
    expect(answers[2].body.spec.size).toBe(5);

    for (const { metadata, spec } of [await cluster.get(), await api.read(at.db)]) {
      expect([spec, metadata.annotations, metadata.deletionTimestamp]).toEqual([
        stored.spec,
        undefined,
        undefined,
      ]);
    }
    expect(await space.cluster('other').get()).toBeUndefined();
    expect((await api.read(at.clusters)).items).toHaveLength(1);
  });

  test('a delete that takes the volumes along needs consent', async ({
    api,
    at,
    space,
    expect,
  }) => {
    const storage = { volumes: [dataVolume({ cascadeDelete: true })] };
    const cluster = await space.launch(durableCluster({ size: 2, storage }));
    const preview = await api.read(`${at.db}/deletion`);
    expect(preview.volumes.map(({ fate }) => fate)).toEqual(['deleted', 'deleted']);
    expect(await api.delete(at.db)).toMatchObject({
      problem: 'consent-required',
      body: { dataLoss: preview.dataLoss },
    });
    expect((await cluster.get()).metadata.deletionTimestamp).toBeUndefined();

    expect((await api.delete(`${at.db}?acceptDataLoss=${preview.dataLoss.id}`)).status).toBe(202);
    await waitFor('the claims to go', async () => (await cluster.claims()).length === 0);
  });
});
