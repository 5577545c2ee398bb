import { kinds, namespacedKind } from '@/clients/kubernetes';
import { paths } from '@/components/paths';
import { expect, expectAccessible, test } from './fixtures';
import { inMemory } from './support/clusters';

const RBAC = 'rbac.authorization.k8s.io';
const roles = namespacedKind(`${RBAC}/v1`, 'Role');
const roleBindings = namespacedKind(`${RBAC}/v1`, 'RoleBinding');
const idle = { ...inMemory(), paused: true };

async function createAccount(kube, namespace, name, verbs) {
  const metadata = { namespace, name };
  await kube.create(kinds.serviceAccount, { metadata });
  await kube.create(roles, {
    metadata,
    rules: [{ apiGroups: ['acko.io'], resources: ['*'], verbs }],
  });
  const binding = await kube.create(roleBindings, {
    metadata,
    roleRef: { apiGroup: RBAC, kind: 'Role', name },
    subjects: [{ kind: 'ServiceAccount', ...metadata }],
  });
  return {
    token: await kube.createToken(metadata),
    revoke: () => kube.delete(roleBindings, binding.metadata),
    remove: () => kube.delete(kinds.serviceAccount, metadata),
  };
}

async function signIn(page, token) {
  await page.getByLabel('Kubernetes token').fill(token);
  await page.getByRole('button', { name: 'Sign in' }).click();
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
  const viewer = await createAccount(kube, namespace, 'viewer', ['get', 'list', 'watch']);
  const token = page.getByLabel('Kubernetes token');

  await page.goto(url + paths.cluster({ namespace, name: 'mine' }));
  await expect(token).toBeVisible();
  await expect(page.getByRole('note')).toBeHidden();
  await signIn(page, 'not-a-token');
  await expect(token).toHaveAttribute('aria-invalid', 'true');
  await expectAccessible(page);
  await signIn(page, `Bearer ${viewer.token}`);

  await expect(page.getByRole('heading', { name: 'mine' })).toBeVisible();
  await expect(view.button('Scale')).toBeDisabled();
  await expect(view.button('Edit')).toHaveAccessibleDescription(new RegExp(namespace));

  await page.goto(url + paths.cluster({ namespace: 'default', name: 'theirs' }));
  await expect(page.getByRole('heading', { name: 'You may not see this cluster' })).toBeVisible();

  await page.goto(url + paths.clustersIn('default'));
  await expect(
    page.getByText('may not list aerospikeclusters in the Kubernetes namespace default'),
  ).toBeVisible();

  await page
    .getByRole('navigation', { name: 'Main' })
    .getByRole('link', { name: 'Clusters' })
    .click();
  const listed = page.getByRole('table', { name: 'Clusters' }).getByRole('link');
  await expect(listed).toHaveText(['mine']);
  await expect(view.button('Create cluster')).toBeDisabled();
  await viewer.revoke();
  await expect(page.getByRole('heading', { name: 'You may not list clusters' })).toBeVisible();

  const second = await page.context().newPage();
  await second.goto(url);
  await expect(second.getByRole('button', { name: 'Sign out' })).toBeVisible();
  await view.button('Sign out').click();
  for (const window of [page, second]) {
    await expect(window.getByRole('note', { name: 'You have signed out' })).toBeVisible();
  }
});

test('without watch the page polls, and a draft waits for its author alone', async ({
  page,
  kube,
  namespace,
  clusters,
  startConsole,
  editor,
}) => {
  test.slow();
  const { url } = await startConsole('--auth=token');
  const account = (name) => createAccount(kube, namespace, name, ['get', 'list', 'create']);
  const [ada, bob] = [await account('ada'), await account('bob')];
  await page.goto(url);
  await signIn(page, ada.token);
  await expect(page.getByRole('heading', { name: 'No clusters that you may see' })).toBeVisible();
  await expect(page.getByRole('status', { name: 'Connection' })).toHaveText('Polling');
  await clusters.create('late', idle);
  await expect(page.getByRole('link', { name: 'late', exact: true })).toBeVisible();

  await page.getByRole('link', { name: 'Create cluster' }).click();
  await editor.textbox('Name').fill('adas-secret');
  await ada.remove();
  await expect(page.getByRole('note', { name: 'expired, or was revoked' })).toBeVisible();
  await expectAccessible(page);
  const metadata = { namespace, name: 'ada' };
  await kube.create(kinds.serviceAccount, { metadata });
  await signIn(page, await kube.createToken(metadata));
  await expect(editor.textbox('Name')).toHaveValue('adas-secret');

  const second = await page.context().newPage();
  await second.goto(url + paths.signIn);
  await signIn(second, bob.token);
  await expect(page.getByText(`${namespace}:bob`)).toBeVisible();
  await expect(editor.textbox('Name')).toHaveValue('');
  expect(await page.evaluate(() => JSON.stringify(sessionStorage))).not.toContain('adas-secret');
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
