import { expect, test } from 'vitest';
import { onClusters } from '@/server/auth/rights';
import { frameOf, Viewer } from '@/server/services/viewer';

const anyone = { may: async () => true };

function deleted(name, namespace = 'shop', key = name) {
  const needs = { right: onClusters('watch'), namespace };
  return frameOf({ type: 'cluster-deleted', namespace, name }, key, needs);
}

async function backlogOf(viewer) {
  const { value } = await viewer.body.getReader().read();
  const messages = Buffer.from(value).toString().split('\n\n').filter(Boolean);
  return messages.map((message) => JSON.parse(message.replace('data: ', '')));
}

test('a stalled viewer gets only the latest event of each object', async () => {
  const viewer = new Viewer(anyone, () => {});
  for (let version = 0; version < 10_000; version++) {
    viewer.offer(deleted(`version-${version}`, 'shop', 'one-object'));
  }
  expect(await backlogOf(viewer)).toMatchObject([{ name: 'version-9999' }]);
});

test('a viewer that is too far behind is told to read everything again', async () => {
  const viewer = new Viewer(anyone, () => {});
  for (let index = 0; index < 10_000; index++) viewer.offer(deleted(`cluster-${index}`));
  const backlog = await backlogOf(viewer);
  expect(backlog[0]).toEqual({ type: 'reset' });
  expect(backlog.at(-1).name).toBe('cluster-9999');
  expect(backlog.length).toBeLessThanOrEqual(2000);
});

test('a backlog is judged by the rights that hold when it is read', async () => {
  const allowed = new Set(['shop', 'bank']);
  const viewer = new Viewer(
    { may: async (_right, { namespace }) => allowed.has(namespace) },
    () => {},
  );
  viewer.offer(deleted('ledger', 'bank'));
  viewer.offer(deleted('orders', 'shop'));
  allowed.delete('bank');
  expect(await backlogOf(viewer)).toMatchObject([{ name: 'orders' }]);
});

test('nothing is shown while rights cannot be reviewed', async () => {
  const viewer = new Viewer({ may: () => Promise.reject(new Error('no answer')) }, () => {});
  viewer.offer(deleted('orders'));
  expect(await backlogOf(viewer)).toEqual([{ type: 'reset' }]);
});

test('the stream ends after its farewell', async () => {
  const viewer = new Viewer(anyone, () => {});
  const text = new Response(viewer.body).text();
  viewer.end(frameOf({ type: 'signed-out' }));
  expect(await text).toBe('data: {"type":"signed-out"}\n\n');
});
