import { kinds } from '@/clients/kubernetes';
import { memoryNamespace } from '@/test/support/manifests';
import { expect, expectAccessible, test } from './fixtures';
import { inMemory } from './support/clusters';

test('an edit is reviewed, and status writes meanwhile are no conflict', async ({
  page,
  kube,
  namespace,
  clusters,
  view,
  editor,
}) => {
  const hidden = { bandwidthConfig: { ingress: '1Gbps' } };
  await clusters.create('cache', { ...inMemory(), ...hidden });
  await editor.edit('cache');
  await expect(editor.textbox('Name')).toBeDisabled();
  await expect(editor.button('Review')).toHaveAccessibleDescription(/changed nothing/);
  await editor.textbox('Pods').fill('3');

  const status = { lastReconcileTime: '2001-01-01T00:00:00Z' };
  await kube.patch(
    kinds.cluster,
    { namespace, name: 'cache' },
    { status },
    { subresource: 'status' },
  );
  await expect.poll(async () => (await clusters.read('cache')).status?.phase).toBe('Completed');
  await editor.button('Review').click();
  await expect(
    editor.dialog.getByRole('region', { name: 'Changes to the manifest' }),
  ).toContainText(/\+\s+size: 3/);
  await expect(view.steps).toHaveText([/cache-0-2.*Add pod/]);
  await expect(page.getByRole('note', { name: 'Someone else' })).toBeHidden();
  await view.confirm('Apply change');
  await view.expectCompleted(3);
  expect((await clusters.read('cache')).spec).toEqual({ ...inMemory({ size: 3 }), ...hidden });
});

test("someone else's edit is merged by name, and a conflict is the user's choice", async ({
  page,
  clusters,
  editor,
}) => {
  const spec = inMemory();
  const namespaces = [...spec.aerospikeConfig.namespaces, memoryNamespace('carts', 2)];
  await clusters.create('cache', { ...spec, paused: true });
  await editor.edit('cache');
  await editor.textbox('Pods').fill('3');
  await editor.textbox('Default TTL').fill('30d');

  await clusters.change('cache', { size: 4, aerospikeConfig: { namespaces } });
  const conflict = page.getByRole('group', { name: 'spec.size' });
  await expect(conflict.getByRole('radio', { name: 'Theirs 4' })).toBeVisible();
  await expect(editor.button('Merge as chosen')).toBeDisabled();
  await conflict.getByRole('radio', { name: 'Yours 3' }).check();
  await expectAccessible(page);
  await editor.button('Merge as chosen').click();
  await editor.reviewAnd('Apply change');
  expect((await clusters.read('cache')).spec).toMatchObject({
    size: 3,
    aerospikeConfig: {
      namespaces: [{ name: 'cache', 'default-ttl': '30d', 'nsup-period': 120 }, { name: 'carts' }],
    },
  });
});

test('a section that is switched off blocks nothing, and a double click is one request', async ({
  page,
  clusters,
  editor,
}) => {
  await clusters.create('cache', { ...inMemory(), paused: true });
  await editor.edit('cache');
  await editor.textbox('Pods').fill('3');
  for (const [section, box, field] of [
    ['Monitoring', 'Run the Prometheus exporter', 'Exporter port'],
    ['Networking', 'Limit who can connect', 'Allowed clients'],
  ]) {
    const checkbox = page.getByRole('checkbox', { name: box });
    await editor.button(section).click();
    await checkbox.check();
    await editor.textbox(field).fill('10.0.0/99');
    await expect(editor.button('Review')).toBeDisabled();
    await checkbox.uncheck();
    await checkbox.check();
    await expect(editor.textbox(field)).toHaveValue('10.0.0/99');
    await checkbox.uncheck();
    await expect(editor.button('Review')).toBeEnabled();
  }

  const writes = [];
  page.on('request', (request) => request.method() === 'PUT' && writes.push(request.url()));
  await editor.button('Review').click();
  await expect(editor.button('Apply change')).toBeEnabled();
  await editor.button('Apply change').evaluate((button) => [button.click(), button.click()]);
  await expect(editor.dialog).toBeHidden();
  expect(writes).toHaveLength(1);
});

test('a draft outlives the deletion of its cluster', async ({ page, kube, clusters, editor }) => {
  const { metadata } = await clusters.create('cache', { ...inMemory(), paused: true });
  await editor.edit('cache');
  await editor.textbox('Pods').fill('5');
  await kube.delete(kinds.cluster, metadata);
  await expect(page.getByRole('note', { name: 'Someone has deleted the cluster' })).toBeVisible();
  expect(await editor.download()).toContain('size: 5');
});

test('a standing consent is not in the draft, and outlasts the edit', async ({
  page,
  kube,
  namespace,
  clusters,
  editor,
}) => {
  const annotations = { 'acko.io/accept-data-loss': 'always' };
  await clusters.create('cache', { ...inMemory(), paused: true });
  await kube.patch(kinds.cluster, { namespace, name: 'cache' }, { metadata: { annotations } });
  await editor.edit('cache');
  await editor.textbox('Pods').fill('3');
  await page.getByRole('tab', { name: 'YAML' }).click();
  await expect(page.getByRole('tabpanel')).toContainText('name: cache');
  await expect(page.getByRole('tabpanel')).not.toContainText('accept-data-loss');
  await editor.reviewAnd('Apply change');
  expect(await clusters.read('cache')).toMatchObject({
    metadata: { annotations },
    spec: { size: 3 },
  });
});
