import { describe } from 'vitest';
import { kinds } from '@/clients/kubernetes';
import { memoryCluster } from '../../support/fixtures';
import { test } from './rest-client';

/** Paused from the start, so that it has a status and no pods. */
const idle = (spec = {}, name = 'db') => memoryCluster({ paused: true, ...spec }, name);

function writeStatus({ kube, namespace }, phaseReason) {
  const patch = { status: { phaseReason } };
  return kube.patch(kinds.cluster, { namespace, name: 'db' }, patch, { subresource: 'status' });
}

describe.concurrent('edits that meet', () => {
  test('a status write never conflicts, before an edit or during it', async ({
    api,
    at,
    space,
    expect,
  }) => {
    let { body: read } = await api.post(at.clusters, idle());
    const churn = async () => {
      for (let count = 0; count < 8; count++) await writeStatus(space, `write ${count}`);
    };
    for (const size of [4, 5]) {
      await writeStatus(space, `before ${size}`);
      const edited = { ...read, spec: { ...read.spec, size } };
      const [answer] = await Promise.all([api.put(at.db, edited), churn()]);
      expect(answer).toMatchObject({ status: 200, body: { spec: { size } } });
      expect((await api.read(at.db)).spec.size).toBe(size);
      read = answer.body;
    }
    await writeStatus(space, 'before the patch');
    const { resourceVersion } = read.metadata;
    const patched = await api.patch(at.db, { metadata: { resourceVersion }, spec: { size: 6 } });
    expect(patched.status).toBe(200);
  });

  test.for([
    ['spec', (cluster) => cluster.edit({ size: 5 })],
    ['annotation', (cluster) => cluster.annotate({ team: 'payments' })],
  ])("someone else's %s is never overwritten", async ([, edit], { api, at, space, expect }) => {
    const { body: read } = await api.post(at.clusters, idle());
    const theirs = await edit(space.cluster());
    const { resourceVersion } = read.metadata;
    const answers = [
      await api.put(at.db, { ...read, spec: { ...read.spec, size: 4 } }),
      await api.patch(at.db, { metadata: { resourceVersion }, spec: { size: 4 } }),
    ];
    expect(answers.map(({ problem }) => problem)).toEqual(['edit-conflict', 'edit-conflict']);
    const { spec, metadata } = await space.cluster().get();
    expect([spec, metadata.annotations]).toEqual([theirs.spec, theirs.metadata.annotations]);
  });

  test('a cluster that was deleted and made again is not the one that was read', async ({
    api,
    at,
    space,
    expect,
  }) => {
    const { body: read } = await api.post(at.clusters, idle());
    await space.cluster().delete();
    await space.create(idle());
    expect((await api.put(at.db, read)).problem).toBe('edit-conflict');
  });

  test('patches of different fields all land', async ({ api, at, expect }) => {
    await api.post(at.clusters, idle());
    const labels = { a: '1', b: '2', c: '3', d: '4' };
    await Promise.all(
      Object.entries(labels).map(([key, value]) =>
        api.patch(at.db, { metadata: { labels: { [key]: value } } }),
      ),
    );
    expect((await api.read(at.db)).metadata.labels).toEqual(labels);
  });

  test('a PUT of a bare manifest keeps the finalizers', async ({ api, at, space, expect }) => {
    const cluster = await space.create(idle());
    const { metadata } = await cluster.until(
      'the finalizer',
      (_, { metadata }) => metadata.finalizers,
    );
    const { body } = await api.put(at.db, idle({ size: 2 }));
    expect(body).toMatchObject({
      metadata: { finalizers: metadata.finalizers },
      spec: { size: 2 },
    });
  });

  test('a cluster that is being deleted takes no edit, and keeps its name', async ({
    api,
    at,
    space,
    expect,
  }) => {
    await space.create({ ...idle(), metadata: { name: 'db', finalizers: ['example.com/hold'] } });
    expect((await api.delete(at.db)).status).toBe(202);
    expect((await api.read(at.clusters)).items).toMatchObject([{ deleting: true }]);
    expect((await api.patch(at.db, { spec: { size: 2 } })).problem).toBe('deleting');
    expect((await api.post(at.clusters, idle())).body.detail).toContain('still being deleted');
    await space.kube.patch(kinds.cluster, space.cluster().ref, { metadata: { finalizers: null } });
  });

  test('an edit of what Flux applies comes with a warning', async ({ api, at, space, expect }) => {
    const labels = { 'kustomize.toolkit.fluxcd.io/name': 'databases' };
    await space.create({ ...idle(), metadata: { name: 'db', labels } });
    expect((await api.patch(at.db, { spec: { size: 2 } })).warnings).toContain(
      'Flux applies this object (databases)',
    );
    expect((await api.read(at.clusters)).items).toMatchObject([{ owner: { tool: 'Flux' } }]);
  });

  test('pages miss nothing when a cluster is added between them', async ({
    api,
    at,
    space,
    expect,
  }) => {
    for (const name of ['b', 'c', 'd']) await api.post(at.clusters, idle({}, name));
    const list = `/clusters?namespace=${space.namespace}&limit=2`;
    const first = await api.read(list);
    await api.post(at.clusters, idle({}, 'a'));
    const second = await api.read(`${list}&continue=${first.continue}`);
    expect([...first.items, ...second.items].map(({ name }) => name)).toEqual(['b', 'c', 'd']);
    expect(second.continue).toBeUndefined();
  });
});
