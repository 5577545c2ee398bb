import { kinds } from '@/clients/kubernetes';
import { expect, test } from './fixtures';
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

test("someone else's edit is shown in the open form, and kept", async ({
  page,
  clusters,
  editor,
}) => {
  await clusters.create('cache', { ...inMemory(), paused: true });
  await editor.edit('cache');
  await editor.textbox('Pods').fill('3');
  await editor.textbox('CPU request').fill('250m');

  await clusters.change('cache', { size: 4, disablePDB: true });
  await expect(page.getByRole('note', { name: 'Someone else' })).toContainText(
    'both changed spec.size',
  );
  await editor.button('Keep their change').click();
  await expect(editor.textbox('Pods')).toHaveValue('4');
  await editor.reviewAnd('Apply change');
  expect((await clusters.read('cache')).spec).toMatchObject({
    size: 4,
    disablePDB: true,
    podSpec: { aerospikeContainer: { resources: { requests: { cpu: '250m' } } } },
  });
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
