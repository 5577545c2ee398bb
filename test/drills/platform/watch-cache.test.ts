import { expect, onTestFinished, test, vi } from 'vitest';
import { kinds, WatchCache } from '@/clients/kubernetes';
import { startBareKubernetes } from './bare-kubernetes';
import { connectThroughProxy } from './tcp-proxy';

const kubernetes = await startBareKubernetes();
const { kube, plane, newNamespace } = kubernetes;
const eventually = (check) => vi.waitFor(check, { timeout: 60_000 });

/** A cache of one new namespace's ConfigMaps, behind a proxy, and a record of what it announced. */
async function watchConfigMaps(options = {}) {
  const namespace = await newNamespace();
  const { client, proxy } = await connectThroughProxy(kubernetes);
  const cache = new WatchCache(client, kinds.configMap, { namespaces: [namespace], ...options });
  const changes = [];
  cache.subscribe(({ type, object }) =>
    changes.push(`${type} ${object.metadata.name}=${object.data.value}`),
  );
  onTestFinished(() => cache.stop());
  await cache.start().synced;
  const write = (name, value, labels = {}) =>
    kube.apply(kinds.configMap, { metadata: { namespace, name, labels }, data: { value } });
  const remove = (name) => kube.delete(kinds.configMap, { namespace, name });
  const sees = (change) => eventually(() => expect(changes).toContain(change));
  return { namespace, cache, proxy, changes, write, remove, sees };
}

test('follows what its labels select, and keeps its indexes', async () => {
  const shown = { shown: 'yes' };
  const indexes = { value: (map) => map.data.value };
  const { cache, changes, write, sees } = await watchConfigMaps({ matchLabels: shown, indexes });
  cache.remember(await write('hidden', '1'));
  await write('a', '1', shown);
  await write('b', '1', shown);
  await write('a', '2', shown);
  await write('b', '1');
  await sees('deleted b=1');

  expect(changes).toEqual(['added a=1', 'added b=1', 'modified a=2', 'deleted b=1']);
  expect(cache.byIndex('value', '1')).toEqual([]);
  expect(cache.byIndex('value', '2')).toEqual(cache.list());
  expect(cache.list()[0].metadata).not.toHaveProperty('managedFields');
});

test('joins several namespaces and leaves out the rest', async () => {
  const all = [await newNamespace(), await newNamespace(), await newNamespace()];
  for (const namespace of all)
    await kube.create(kinds.configMap, { metadata: { namespace, name: 'a' } });
  const cache = new WatchCache(kube, kinds.configMap, { namespaces: all.slice(1) }).start();
  await cache.synced;
  cache.stop();
  expect(
    cache
      .list()
      .map(({ metadata }) => metadata.namespace)
      .sort(),
  ).toEqual(all.slice(1).sort());
});

test('an optional kind without its CRD is empty and healthy', async () => {
  const cache = new WatchCache(kube, kinds.serviceMonitor, { optional: true }).start();
  await cache.synced;
  cache.stop();
  expect([cache.list(), cache.health]).toEqual([[], { healthy: true }]);
});

test('late events never undo a remembered write or bring back a forgotten object', async () => {
  const { cache, proxy, changes, write, remove, sees } = await watchConfigMaps();
  await write('gone', '1');
  await sees('added gone=1');
  proxy.cut();
  await write('kept', '1');
  cache.remember(await write('kept', '2'));
  const last = await write('gone', '2');
  await remove('gone');
  cache.forget(last);
  await write('end', '1');
  proxy.heal();
  await sees('added end=1');
  expect(changes).toEqual(['added gone=1', 'added kept=2', 'deleted gone=1', 'added end=1']);
});

test('a write remembered after its deletion was seen stays deleted', async () => {
  const { cache, write, remove, sees } = await watchConfigMaps();
  const written = await write('a', '1');
  await remove('a');
  await sees('deleted a=1');
  cache.remember(written);
  expect(cache.list()).toEqual([]);
});

test('replaces a connection that has gone silent', async () => {
  const { proxy, changes, write, sees } = await watchConfigMaps({ watchSeconds: 1 });
  await write('a', '1');
  await sees('added a=1');
  proxy.silence();
  await write('a', '2');
  await sees('modified a=2');
  expect(changes).toHaveLength(2);
});

test('a refresh catches up without waiting for the watch', async () => {
  const { cache, proxy, changes, write, sees } = await watchConfigMaps({ watchSeconds: 3600 });
  await write('a', '1');
  await sees('added a=1');
  proxy.silence();
  await write('a', '2');
  await cache.refresh();
  expect(changes).toEqual(['added a=1', 'modified a=2']);
});

test('survives a restart of the API server, and lists again when its place is gone', async () => {
  const errors = [];
  const connected = await watchConfigMaps({ onError: (error) => errors.push(error) });
  const { cache, proxy, changes, write, remove, sees } = await watchConfigMaps();
  for (const name of ['changed', 'removed', 'same']) await write(name, '1');
  await sees('added same=1');
  proxy.cut();
  await eventually(() =>
    expect(cache.health).toMatchObject({ healthy: false, staleSince: expect.any(Date) }),
  );
  await write('changed', '2');
  await write('changed', '3');
  await remove('removed');

  // A new API server has no history, so it answers 410 to a watch from before.
  await plane.restartApiServer();
  proxy.heal();
  await sees('deleted removed=1');
  expect(changes.slice(3)).toEqual(['modified changed=3', 'deleted removed=1']);
  expect(cache.health).toEqual({ healthy: true });

  await connected.write('after', '1');
  await connected.sees('added after=1');
  expect(errors).toHaveLength(1);
});
