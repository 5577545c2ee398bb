import { kinds } from '@/clients/kubernetes';
import { paths } from '@/components/paths';
import { memoryCluster } from '@/test/support/manifests';
import { startTestSandbox } from '@/test/support/test-sandbox';
import { openWorkspace } from '@/test/support/workspace';
import { expect, test as base } from './fixtures';

/** These outages would disturb the tests on the shared sandbox. */
const test = base.extend({
  sandbox: async ({ browserName: _ }, use) => {
    const sandbox = await startTestSandbox();
    await use(sandbox);
    await sandbox.stop();
  },
});

test('the page says when no operator runs, and when Kubernetes is out of reach', async ({
  page,
  sandbox,
}) => {
  const { url } = await sandbox.startGantry({ role: 'console' });
  const space = await openWorkspace(sandbox.folder);
  const cluster = await space.create(memoryCluster());
  space.kube.close();
  const connection = page.getByRole('status', { name: 'Connection' });

  await page.goto(url + paths.cluster(cluster.ref));
  await expect(page.getByRole('region', { name: 'Why is it stuck?' })).toContainText(
    'No operator is running',
  );
  await expect(connection).toHaveText('Live');

  await sandbox.control.inject({ kind: 'freeze-api' });
  await expect(connection).toHaveText('Stale');
  await expect(page.getByText('Gantry cannot reach Kubernetes')).toBeVisible();
  await expect(page.getByRole('heading', { name: cluster.name })).toBeVisible();

  await sandbox.control.heal();
  await expect(connection).toHaveText('Live');
});

test('with sign-in, a page that opens during an outage blames Kubernetes', async ({
  page,
  sandbox,
}) => {
  const { url } = await sandbox.startGantry({ role: 'console', flags: ['--auth=token'] });
  const { kube, namespace } = await openWorkspace(sandbox.folder);
  const metadata = { namespace, name: 'viewer' };
  await kube.create(kinds.serviceAccount, { metadata });
  const token = await kube.createToken(metadata);
  kube.close();
  await page.context().addCookies([{ name: 'gantry-token', value: token, url }]);
  const connection = page.getByRole('status', { name: 'Connection' });

  await sandbox.control.inject({ kind: 'freeze-api' });
  await page.goto(url);
  await expect(page.getByText(/Gantry cannot reach Kubernetes|Lost contact/)).toContainText(
    'Kubernetes',
  );
  await expect(connection).toHaveText('Stale');

  await sandbox.control.heal();
  await expect(connection).toHaveText('Live');
});
