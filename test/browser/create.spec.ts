import { kinds } from '@/clients/kubernetes';
import { expect, expectAccessible, test } from './fixtures';
import { inMemory } from './support/clusters';

test('every part of the form reaches the cluster', async ({
  page,
  kube,
  namespace,
  clusters,
  editor,
}) => {
  await kube.create(kinds.secret, {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 'admin-password', namespace },
    stringData: { password: 'for this test' },
  });
  await editor.create('shop');
  await expect(editor.summary).toContainText('3 with 30 GiB in all');

  await editor.textbox('Pods').fill('2');
  await editor.choice('Storage class').selectOption('standard');
  await editor.textbox('Memory limit').fill('3Gi');
  await editor.button('Add Aerospike namespace').click();
  const second = editor.entry('Aerospike namespace 2');
  await editor.textbox('Aerospike namespace', second).fill('carts');
  await editor.choice('Storage', second).selectOption('Memory only');
  await expect(editor.summary).toContainText('carts: 2 copies, in memory only');

  await editor.button('Racks and scheduling').click();
  await editor.button('One rack per zone').click();
  await editor.button('Remove rack 3').click();
  const zone = await editor.choice('Zone', editor.entry('rack 2')).inputValue();
  await expect(editor.summary).toContainText(`Rack 2: 1 pod in ${zone}`);

  await expect(page.getByRole('checkbox', { name: 'Limit who can connect' })).toBeChecked();
  await expect(editor.textbox('Allowed clients')).toHaveValue(namespace);
  await editor.textbox('Allowed clients').press('End');
  await editor.textbox('Allowed clients').pressSequentially(', 10.0.0.0/8');

  await editor.button('Monitoring').click();
  await page.getByRole('checkbox', { name: 'Run the Prometheus exporter' }).check();

  await editor.button('Access control').click();
  await expect(page.getByRole('note', { name: 'No password is enforced' })).toBeVisible();
  await editor.button('Add user').click();
  await editor.choice('Password Secret').selectOption('admin-password');
  await expect(editor.problems).toContainText('no password is enforced');
  await page.getByRole('checkbox', { name: 'Accept that whoever reaches' }).check();
  await expectAccessible(page);

  await editor.reviewAnd('Create cluster');
  expect((await clusters.read('shop')).spec).toMatchObject({
    size: 2,
    aerospikeConfig: {
      namespaces: [{ name: 'data' }, { name: 'carts', 'storage-engine': { type: 'memory' } }],
    },
    storage: { volumes: [{ source: { persistentVolume: { storageClass: 'standard' } } }] },
    podSpec: { aerospikeContainer: { resources: { limits: { memory: '3Gi' } } } },
    rackConfig: { racks: [{ id: 1 }, { id: 2, zone }] },
    networkPolicyConfig: {
      enabled: true,
      allowedClients: [
        { namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': namespace } } },
        { ipBlock: { cidr: '10.0.0.0/8' } },
      ],
    },
    monitoring: { enabled: true },
    aerospikeAccessControl: { users: [{ name: 'admin', secretName: 'admin-password' }] },
  });
});

test('an error appears once, beside its field, as it is typed', async ({
  page,
  clusters,
  editor,
}) => {
  await clusters.create('taken', { ...inMemory(), paused: true });
  await editor.create('taken');
  await expect(editor.textbox('Name')).toHaveAccessibleDescription(/already has/);
  await editor.textbox('Name').fill('Not a name');
  await expect(editor.textbox('Name')).toHaveAccessibleDescription(/Use lower-case letters/);
  await editor.textbox('Name').fill('shop');

  await editor.textbox('Pods').fill('9');
  await expect(editor.textbox('Pods')).toHaveAccessibleDescription(/at most 8/);
  await expect(editor.problems).toBeHidden();
  await expect(editor.button('Review')).toHaveAccessibleDescription('Fix 1 error first.');
  await editor.textbox('Name').focus();
  await editor.button('1 error to fix').click();
  await expect(editor.textbox('Pods')).toBeFocused();

  await editor.textbox('Pods').fill('3');
  const limit = page.getByRole('checkbox', { name: 'Limit who can connect' });
  await limit.uncheck();
  await editor.choice('A Service for each pod').selectOption('NodePort');
  await expect(editor.choice('A Service for each pod')).toHaveAccessibleDescription(/no login/);
  await limit.check();

  await editor.textbox('Pods').press('Enter');
  await expect(editor.dialog).toHaveAccessibleName('Create shop');
});

test('a draft survives leaving the page, until it is discarded', async ({ page, editor }) => {
  await editor.create('half-done');
  await page
    .getByRole('navigation', { name: 'Main' })
    .getByRole('link', { name: 'Templates' })
    .click();
  await expect(page.getByRole('heading', { name: 'Templates', exact: true })).toBeVisible();
  await page.goBack();
  await expect(editor.textbox('Name')).toHaveValue('half-done');
  await expect(page.getByRole('note', { name: 'Your unsaved draft is back' })).toBeVisible();

  await editor.button('Cancel').click();
  await editor.button('Discard').click();
  await page.getByRole('link', { name: 'Create cluster' }).click();
  await expect(editor.textbox('Name')).toHaveValue('');
});
