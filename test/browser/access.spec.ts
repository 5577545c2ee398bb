import { kinds, namespacedKind } from '@/clients/kubernetes';
import { paths } from '@/components/paths';
import { expect, expectAccessible, test } from './fixtures';
import { inMemory } from './support/clusters';

const RBAC = 'rbac.authorization.k8s.io';
const roles = namespacedKind(`${RBAC}/v1`, 'Role');
const roleBindings = namespacedKind(`${RBAC}/v1`, 'RoleBinding');
const idle = { ...inMemory(), paused: true };

async function createViewer(kube, namespace) {
  const metadata = { namespace, name: 'viewer' };
  await kube.create(kinds.serviceAccount, { metadata });
  await kube.create(roles, {
    metadata,
    rules: [{ apiGroups: ['acko.io'], resources: ['*'], verbs: ['get', 'list', 'watch'] }],
  });
  const binding = await kube.create(roleBindings, {
    metadata,
    roleRef: { apiGroup: RBAC, kind: 'Role', name: 'viewer' },
    subjects: [{ kind: 'ServiceAccount', ...metadata }],
  });
  return {
    token: await kube.createToken(metadata),
    revoke: () => kube.delete(roleBindings, binding.metadata),
  };
}

test('a viewer signs in, sees only their own, cannot act, and loses it on revocation', async ({
  page,
  kube,
  namespace,
  clusters,
  startConsole,
  view,
}) => {
  test.slow();
  const { url } = await startConsole('--auth=token');
  await clusters.create('mine', idle);
  const viewer = await createViewer(kube, namespace);
  const token = page.getByLabel('Kubernetes token');

  await page.goto(url + paths.cluster({ namespace, name: 'mine' }));
  await token.fill('not-a-token');
  await view.button('Sign in').click();
  await expect(token).toHaveAttribute('aria-invalid', 'true');
  await expectAccessible(page);
  await token.fill(viewer.token);
  await view.button('Sign in').click();

  await expect(page.getByRole('heading', { name: 'mine' })).toBeVisible();
  await expect(view.button('Scale')).toBeDisabled();
  await expect(view.button('Edit')).toHaveAccessibleDescription(new RegExp(namespace));

  await page.goto(url + paths.cluster({ namespace: 'default', name: 'theirs' }));
  await expect(page.getByRole('heading', { name: 'You may not see this cluster' })).toBeVisible();

  await page
    .getByRole('navigation', { name: 'Main' })
    .getByRole('link', { name: 'Clusters' })
    .click();
  const listed = page.getByRole('table', { name: 'Clusters' }).getByRole('link');
  await expect(listed).toHaveText(['mine']);
  await expect(view.button('Create cluster')).toBeDisabled();
  await viewer.revoke();
  await expect(listed).toHaveCount(0);

  await view.button('Sign out').click();
  await expect(token).toBeVisible();
});

test('a read-only console says so, and catches up after an outage', async ({
  page,
  namespace,
  clusters,
  startConsole,
  view,
}) => {
  const gantry = await startConsole('--read-only');
  const connection = page.getByRole('status', { name: 'Connection' });
  await clusters.create('cache', idle);
  await page.goto(gantry.url + paths.cluster({ namespace, name: 'cache' }));
  await expect(page.getByText('Read-only', { exact: true })).toBeVisible();
  await expect(view.button('Scale')).toHaveAccessibleDescription(/read-only/);
  await expect(connection).toHaveText('Live');

  await gantry.stop();
  await expect(connection).toHaveText('Reconnecting');
  await expect(page.getByText('Lost contact with Gantry')).toBeVisible();
  await clusters.change('cache', { size: 5 });

  await gantry.start();
  await expect(connection).toHaveText('Live');
  await expect(page.getByRole('list', { name: 'Summary' })).toContainText('of 5 pods ready');
});
