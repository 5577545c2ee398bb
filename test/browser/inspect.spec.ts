import { expect, expectAccessible, test } from './fixtures';
import { inMemory, onDisk } from './support/clusters';

test("read a pod's logs, its config, and what it has yet to take", async ({
  page,
  clusters,
  view,
}) => {
  await clusters.create('orders', onDisk());
  await view.openCompleted('orders', 2);
  await expectAccessible(page);

  await page.getByRole('link', { name: 'orders-0-0' }).click();
  const log = page.getByRole('log');
  await expect(log).toContainText('service ready');
  await page.getByRole('combobox', { name: 'Container' }).selectOption('aerospike-init');
  await expect(log).not.toContainText('service ready');
  await expect(page.getByRole('region', { name: 'running config' })).toContainText(
    'namespace orders',
  );

  await clusters.change('orders', {
    paused: true,
    aerospikeConfig: { service: { 'proto-fd-max': 20000 } },
  });
  await expect(page.getByRole('region', { name: 'Changes to the desired config' })).toContainText(
    /\+\s+proto-fd-max 20000/,
  );
  await expectAccessible(page);
});

test('the topology says what a lost zone would cost', async ({ page, clusters, view }) => {
  const rackConfig = { racks: [{ id: 1, zone: 'zone-a' }] };
  await clusters.create('cache', { ...inMemory(), rackConfig });
  await view.openCompleted('cache', 2);

  await view.openTab('Topology');
  await expect(page.getByRole('region', { name: 'Zone zone-a' }).getByRole('link')).toHaveCount(2);
  await expect(page.getByRole('region', { name: 'Aerospike namespace cache' })).toContainText(
    '100% of the data has every copy in one zone',
  );
  await expectAccessible(page);
});

test('see the charts, and find out how to connect', async ({ page, namespace, clusters, view }) => {
  await clusters.create('cache', inMemory());
  await view.openCompleted('cache', 2);

  await view.openTab('Charts');
  await expect(page.getByRole('figure', { name: 'Records' })).toContainText(/Unique records [1-9]/);
  await expect(page.getByRole('figure', { name: 'Storage' })).toContainText('Capacity 2 GiB');
  await expect(page.getByRole('figure', { name: 'Throughput' })).toContainText(/Reads [1-9]/);
  await expectAccessible(page);

  await page.getByRole('link', { name: 'No password is enforced' }).click();
  await expect(page.getByRole('note', { name: 'Access control is off' })).toBeVisible();
  const { podIP } = (await clusters.pod('cache-0-0')).status;
  await expect(page.getByRole('region', { name: 'Addresses' })).toContainText(`${podIP}:3000`);
  await page.getByRole('tab', { name: 'Python' }).click();
  await expect(page.getByRole('region', { name: 'snippet' })).toContainText(
    `("cache.${namespace}.svc`,
  );
  await expectAccessible(page);
});

test('a cluster that does not exist appears as soon as it does', async ({
  page,
  clusters,
  view,
}) => {
  await view.open('late');
  await expect(page.getByRole('heading', { name: 'Not found' })).toBeVisible();
  await clusters.create('late', { ...inMemory(), paused: true });
  await expect(page.getByRole('heading', { name: 'late', exact: true })).toBeVisible();
});
