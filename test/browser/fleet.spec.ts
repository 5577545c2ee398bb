import { kinds } from '@/clients/kubernetes';
import { paths } from '@/components/paths';
import { expect, expectAccessible, test } from './fixtures';
import { inMemory } from './support/clusters';

test('the list is live, puts trouble first, and keeps its filters in the address', async ({
  page,
  kube,
  namespace,
  clusters,
}) => {
  const names = page.getByRole('table', { name: 'Clusters' }).getByRole('link');
  const search = page.getByRole('searchbox', { name: 'Search clusters' });
  await page.goto(paths.clustersIn(namespace));
  await expect(page.getByRole('status', { name: 'Connection' })).toHaveText('Live');
  await expect(page.getByText('nodes are simulated')).toBeVisible();

  const alpha = await clusters.create('alpha', inMemory());
  await clusters.create('zulu', { ...inMemory(), podSpec: { nodeSelector: { disk: 'none' } } });
  await expect(page.getByRole('row', { name: 'alpha' })).toContainText('Completed');
  await expect(names).toHaveText(['zulu', 'alpha']);
  await expectAccessible(page);

  await page.getByRole('button', { name: 'In trouble' }).click();
  await expect(names).toHaveText(['zulu']);
  await page.getByRole('button', { name: 'All' }).click();
  await expect(names).toHaveText(['zulu', 'alpha']);
  // Only the last key narrows the list, so the list shows when the address has caught up.
  await search.pressSequentially('al');
  await expect(names).toHaveText(['alpha']);
  await page.reload();
  await expect(search).toHaveValue('al');
  await expect(names).toHaveText(['alpha']);

  await kube.delete(kinds.cluster, alpha.metadata);
  await expect(page.getByRole('heading', { name: 'No cluster matches' })).toBeVisible();
});

test('a chosen theme outlasts a reload and overrules the system', async ({ page }) => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await page.goto('/');
  await expect(page.getByRole('status', { name: 'Connection' })).toHaveText('Live');
  const light = await background();
  await page.getByRole('button', { name: 'Dark theme' }).click();
  await page.reload();
  await expect(page.getByRole('button', { name: 'Dark theme', pressed: true })).toBeVisible();
  const dark = await background();
  expect(dark).not.toBe(light);

  await page.emulateMedia({ colorScheme: 'dark' });
  await expect(page.getByRole('status', { name: 'Connection' })).toHaveText('Live');
  await page.getByRole('button', { name: 'Light theme' }).click();
  expect(await background()).toBe(light);
});

test('an unknown address leads back to the clusters', async ({ page }) => {
  await page.goto('/no/such/page');
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Go to the clusters' }).click();
  await expect(page.getByRole('heading', { name: 'Clusters', exact: true })).toBeVisible();
});
