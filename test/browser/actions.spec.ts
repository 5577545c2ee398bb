import { kinds } from '@/clients/kubernetes';
import { expect, expectAccessible, test } from './fixtures';
import { inMemory, onDisk, volume } from './support/clusters';

test('restart one chosen pod with a faster refill, and see the proof', async ({
  page,
  clusters,
  view,
}) => {
  await clusters.create('cache', inMemory());
  await view.openCompleted('cache', 2);

  await page.getByRole('checkbox', { name: 'Choose cache-0-1' }).check();
  await view.reviewRestart('Warm restart', 1);
  await expect(view.steps).toHaveText([/cache-0-1.*Warm restart/]);
  await view.dialog.getByRole('checkbox', { name: 'Refill faster' }).check();
  await view.confirmRestart(1);

  await view.expectRestarted('Warm restart', 1);
  await expect(view.podRow('cache-0-0')).not.toContainText('Warm restart');
  const { spec, status } = await clusters.read('cache');
  expect(spec.fastRefill).toBe(true);
  await page.getByRole('link', { name: 'cache-0-1' }).click();
  await expect(page.getByRole('region', { name: 'Last restart' })).toContainText(
    status.pods['cache-0-1'].lastRestartProof,
  );
});

test('a restart says what it waits for, and can be cancelled', async ({
  page,
  clusters,
  space,
  view,
}) => {
  await clusters.create('cache', inMemory());
  await view.openCompleted('cache', 2);

  await view.reviewRestart('Pod restart', 2);
  await space.pace({ staleMs: 0 });
  await space.fault('split', { pod: 'cache-0-0' });
  await view.confirmRestart(2);
  await expect(view.progress.getByRole('listitem')).toHaveText([/waiting/, /waiting/]);
  await expect(
    view.stuck.or(view.progress).filter({ hasText: /cache-0-0 sees a cluster of 1/ }),
  ).toBeVisible();
  await expect(view.button('Warm restart')).toHaveAccessibleDescription(/A restart is running/);
  await expectAccessible(page);

  await view.button('Cancel restart').click();
  await view.confirm('Stop after this pod');
  await view.expectRestarted('Pod restart', 0);
});

test('scale to eight pods, which fit on a laptop screen', async ({ clusters, view }) => {
  await clusters.create('cache', inMemory({ size: 6 }));
  await view.openCompleted('cache', 6);

  await view.button('Scale').click();
  await view.dialog.getByRole('combobox', { name: 'Pods' }).selectOption('8');
  await expect(view.dialog.getByRole('region', { name: 'Changes to the manifest' })).toContainText(
    /^spec\s.*\+\s+size: 8/,
  );
  await expect(view.steps.filter({ hasText: 'cache-0-7' })).toContainText('Add pod');
  await view.confirm('Scale');
  await view.expectCompleted(8);
  await expect(view.podRow('cache-0-7')).toBeInViewport({ ratio: 1 });
});

test('a paused cluster refuses restarts and says why, until it is resumed', async ({
  clusters,
  view,
}) => {
  await clusters.create('cache', inMemory());
  await view.openCompleted('cache', 2);

  await view.button('Pause').click();
  await view.confirm('Pause');
  await expect(view.phase).toContainText('Paused');
  await expect(view.button('Warm restart')).toBeDisabled();
  await expect(view.button('Warm restart')).toHaveAccessibleDescription(/paused/);

  await view.button('Resume').click();
  await view.confirm('Resume');
  await view.expectCompleted(2);
  await expect(view.button('Warm restart')).toBeEnabled();
});

test('deleting lists the volumes that go and stay, and does just that', async ({
  page,
  kube,
  namespace,
  clusters,
  view,
}) => {
  const volumes = [volume('data'), volume('scratch', { cascadeDelete: true })];
  await clusters.create('orders', onDisk({ volumes }));
  await view.openCompleted('orders', 2);

  await view.button('More actions').click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await expect(view.dialog.getByRole('row', { name: 'data-orders-0-0' })).toContainText('Kept');
  await expect(view.dialog.getByRole('row', { name: 'scratch-orders-0-0' })).toContainText(
    'Deleted',
  );
  await expect(view.button('Delete cluster')).toBeDisabled();
  await view.dialog.getByRole('textbox', { name: 'Type orders to confirm' }).fill('orders');
  await view.confirm('Delete cluster');

  await expect(page.getByRole('heading', { name: 'Clusters', exact: true })).toBeVisible();
  const claims = async () =>
    (await kube.list(kinds.persistentVolumeClaim, { namespace })).map(
      ({ metadata }) => metadata.name,
    );
  await expect.poll(claims).toEqual(['data-orders-0-0', 'data-orders-0-1']);
});
